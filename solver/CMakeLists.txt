firstmove_add_library(solver EXCEPT /kernel.cpp)
target_link_libraries(firstmove_solver PUBLIC firstmove_options Threads::Threads)
# Where the baseline has fused multiply-adds, they would change a guide's guesses.
target_compile_options(firstmove_solver PRIVATE -ffp-contract=off)

# Builds the vector code for one instruction set. isa.cpp checks for the same features.
function(firstmove_add_kernel isa)
  add_library(firstmove_kernel_${isa} OBJECT games/connect4/kernel/kernel.cpp guide/kernel.cpp)
  # Hex's lists of carriers are too short to gain from wider vectors, and sweeps go a word at a time.
  if(NOT isa STREQUAL "avx512")
    target_sources(firstmove_kernel_${isa} PRIVATE games/hex/kernel/kernel.cpp retrograde/kernel.cpp)
  endif()
  target_link_libraries(firstmove_kernel_${isa} PRIVATE firstmove_options)
  target_compile_definitions(firstmove_kernel_${isa} PRIVATE FIRSTMOVE_ISA=${isa})
  # Always optimised: an inline function left out of line here could be linked into other code.
  # Fused multiply-adds would round differently, and so order moves differently, on some machines.
  target_compile_options(firstmove_kernel_${isa} PRIVATE -O3 -ffp-contract=off -Wno-psabi ${ARGN})
  target_sources(firstmove_solver PRIVATE $<TARGET_OBJECTS:firstmove_kernel_${isa}>)
endfunction()

if(FIRSTMOVE_SANITIZE)
  # Optimised and with every check, this file takes minutes. Bounds and shifts are still checked.
  set_source_files_properties(games/hex/kernel/kernel.cpp PROPERTIES COMPILE_FLAGS
    "-Og -fno-sanitize-address-use-after-scope -fno-sanitize=null,alignment,pointer-overflow,object-size")
endif()

firstmove_add_kernel(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
  firstmove_add_kernel(avx2 ${avx2_flags})
  firstmove_add_kernel(avx512 ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl)
endif()
