# hex/label.cpp becomes the program firstmove_hex_label, and so on.
foreach(source label train connect/fit hex/label hex/templates hex/train)
  string(REPLACE / _ name ${source})
  add_executable(firstmove_${name} ${source}.cpp)
  target_link_libraries(firstmove_${name} PRIVATE firstmove_solver fmt::fmt)
endforeach()

# These two have their own copy of the kernel. Training is heavy, and runs where it is built.
target_compile_definitions(firstmove_hex_templates PRIVATE FIRSTMOVE_ISA=tool)
target_compile_definitions(firstmove_hex_train PRIVATE FIRSTMOVE_ISA=tool)
target_compile_options(firstmove_hex_train PRIVATE -march=native -fno-math-errno -Wno-psabi)
