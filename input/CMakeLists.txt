add_library(firstmove_input
  text.cpp)
target_link_libraries(firstmove_input
  PUBLIC firstmove_solver
  PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
