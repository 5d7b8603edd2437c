add_library(firstmove_input
  board.cpp
  competition.cpp
  link.cpp
  record.cpp
  replay.cpp
  sgf.cpp
  sgf_syntax.cpp
  text.cpp)
target_link_libraries(firstmove_input
  PUBLIC firstmove_solver
  PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
