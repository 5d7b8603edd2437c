foreach(name bare label latency train)
  add_executable(firstmove_${name} ${name}.cpp)
  target_link_libraries(firstmove_${name} PRIVATE firstmove_solver fmt::fmt)
endforeach()
