include(GoogleTest)

add_library(firstmove_test_support STATIC support/plain_connect4.cpp)
target_link_libraries(firstmove_test_support PUBLIC firstmove_solver GTest::gmock GTest::gtest_main)

# One test program for each folder of the source tree. Its tests are labelled with the folder.
function(firstmove_add_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${folder}_tests ${arg_SOURCES})
  target_link_libraries(${folder}_tests PRIVATE firstmove_test_support ${arg_LIBRARIES})
  set_target_properties(${folder}_tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS ${folder} TIMEOUT 900)
endfunction()

add_subdirectory(solver)
