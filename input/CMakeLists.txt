add_library(firstmove_input
  board.cpp
  competition.cpp
  link.cpp
  record.cpp
  replay.cpp
  rule_board.cpp
  rule_file.cpp
  rule_table.cpp
  sgf.cpp
  sgf_syntax.cpp
  text.cpp
  toml.cpp)
target_link_libraries(firstmove_input
  PUBLIC firstmove_solver
  PRIVATE fmt::fmt tomlplusplus::tomlplusplus)

# These take long to optimise, and run once.
set_source_files_properties(rule_board.cpp rule_file.cpp rule_table.cpp
  PROPERTIES COMPILE_OPTIONS -O1)
