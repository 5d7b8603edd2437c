firstmove_add_tests(solver SOURCES
  conformance_test.cpp
  engines_test.cpp
  fact_test.cpp
  folding_test.cpp
  hex/explain_test.cpp
  hex/knowledge_test.cpp
  hex/patterns_test.cpp
  hex/rules_test.cpp
  hex/search_test.cpp
  notation_test.cpp
  oracle.cpp
  rules_test.cpp
  searcher_test.cpp
  shortcuts_test.cpp
  tables_test.cpp
  toy_game_test.cpp)
