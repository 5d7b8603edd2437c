foreach(name allis bare latency)
  add_executable(firstmove_${name} ${name}.cpp)
  target_link_libraries(firstmove_${name} PRIVATE firstmove_solver fmt::fmt)
endforeach()

foreach(name retro_check simulate store strategy)
  add_executable(firstmove_${name} ${name}.cpp)
  target_link_libraries(firstmove_${name} PRIVATE firstmove_jobs fmt::fmt)
endforeach()

add_executable(firstmove_hex_techniques hex/techniques.cpp)
target_link_libraries(firstmove_hex_techniques PRIVATE firstmove_solver fmt::fmt)
