firstmove_add_tests(solver SOURCES
  engines_test.cpp)
