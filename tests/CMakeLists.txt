include(GoogleTest)

# The tests spend their time in the libraries, and build much faster with little optimisation.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  add_compile_options(-O1)
endif()

add_library(firstmove_test_support STATIC
  support/plain_connect.cpp support/plain_connect4.cpp support/plain_hex.cpp support/plain_loa.cpp
  support/random_rules.cpp support/scratch.cpp)
set_source_files_properties(support/plain_connect.cpp support/plain_hex.cpp support/plain_loa.cpp
  PROPERTIES COMPILE_OPTIONS -O2)
target_link_libraries(firstmove_test_support PUBLIC firstmove_solver GTest::gmock GTest::gtest_main)

add_library(firstmove_test_program STATIC support/program.cpp)
add_dependencies(firstmove_test_program firstmove)
target_compile_definitions(firstmove_test_program PRIVATE
  FIRSTMOVE_PROGRAM="$<TARGET_FILE:firstmove>" FIRSTMOVE_MPIRUN="${MPIEXEC_EXECUTABLE}")
target_link_libraries(firstmove_test_program
  PUBLIC firstmove_test_support nlohmann_json::nlohmann_json)

# One test program for each folder of the source tree. Its tests are labelled with the folder.
# The other arguments are the libraries that it needs.
function(firstmove_add_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/fuzz/(entry|targets[a-z_]*).cpp$")
  if(FIRSTMOVE_SANITIZE STREQUAL "thread" AND folder MATCHES "solver|workers|jobs")
    # Only the tests with Thread in their name are run there, so the other files need no building.
    foreach(source ${sources})
      file(STRINGS ${source} threaded REGEX "^TEST.*Thread")
      if(source MATCHES "_test.cpp$" AND NOT threaded)
        list(REMOVE_ITEM sources ${source})
      endif()
    endforeach()
  endif()
  add_executable(${folder}_tests ${sources})
  if(folder MATCHES "cli|reference")
    # These only run the program.
    target_compile_options(${folder}_tests PRIVATE -O0 -g0)
  endif()
  list(LENGTH sources count)
  if(count GREATER 4)
    target_precompile_headers(${folder}_tests PRIVATE <tests/support/precompiled.h>)
  endif()
  target_link_libraries(${folder}_tests
    PRIVATE firstmove_test_support nlohmann_json::nlohmann_json ${ARGN})
  set_target_properties(${folder}_tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    NO_PRETTY_VALUES
    PROPERTIES LABELS ${folder} TIMEOUT 900)
endfunction()

firstmove_add_tests(solver)
foreach(folder proto storage workers jobs report input)
  firstmove_add_tests(${folder} firstmove_${folder})
endforeach()
firstmove_add_tests(analysis firstmove_report)
add_subdirectory(fuzz)
firstmove_add_tests(checker firstmove_checker firstmove_workers)
set_source_files_properties(checker/proofs.cpp PROPERTIES COMPILE_OPTIONS -O2)
firstmove_add_tests(cli firstmove_test_program)
target_compile_definitions(cli_tests PRIVATE FIRSTMOVE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
firstmove_add_tests(reference firstmove_test_program)
firstmove_add_tests(released firstmove_storage)
target_compile_definitions(released_tests PRIVATE FIRSTMOVE_TREE="${PROJECT_SOURCE_DIR}")

# These use the program from outside, in Python. They skip where a module or the browser is missing.
find_program(FIRSTMOVE_PYTHON python3 HINTS /usr/bin)
function(firstmove_add_script name label)
  add_test(NAME ${name} COMMAND ${FIRSTMOVE_PYTHON} -B ${ARGN}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${label})
  set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 900
    ENVIRONMENT FIRSTMOVE=$<TARGET_FILE:firstmove>
    SKIP_REGULAR_EXPRESSION "ModuleNotFoundError;There is no chromedriver")
endfunction()
if(FIRSTMOVE_PYTHON)
  firstmove_add_script(Api service api_test.py)
  firstmove_add_script(Explorer service explorer_test.py)
  firstmove_add_script(Released released released_test.py)
  firstmove_add_script(Examples manual examples_test.py)
  file(GLOB pages CONFIGURE_DEPENDS ../README.md ../docs/*.md)
  foreach(page ${pages})
    get_filename_component(name ${page} NAME_WE)
    firstmove_add_script(Manual.${name} manual run_page.py ${page})
  endforeach()
endif()
