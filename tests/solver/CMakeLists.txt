firstmove_add_tests(solver SOURCES
  engines_test.cpp
  folding_test.cpp
  oracle.cpp
  searcher_test.cpp
  shortcuts_test.cpp
  tables_test.cpp
  toy_game_test.cpp)
