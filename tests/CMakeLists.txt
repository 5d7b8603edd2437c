include(GoogleTest)

option(FIRSTMOVE_STRICT_TESTS "Fail, and do not skip, where Python, a module or the browser is missing" OFF)

# The tests spend their time in the libraries, and build much faster with little optimisation.
if(FIRSTMOVE_SANITIZE OR NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  add_compile_options(-O1)
  # The tests of these folders search in their own code. The others are not optimised at all.
  set(optimised analysis checker jobs solver workers)
endif()

add_library(firstmove_test_support STATIC
  support/plain_connect.cpp support/plain_connect4.cpp support/plain_hex.cpp support/plain_loa.cpp
  support/random_rules.cpp support/scratch.cpp)
set_source_files_properties(support/plain_connect.cpp support/plain_hex.cpp support/plain_loa.cpp
  checker/proofs.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
target_link_libraries(firstmove_test_support PUBLIC firstmove_solver GTest::gmock GTest::gtest_main)

add_library(firstmove_test_program STATIC support/program.cpp)
set_source_files_properties(support/program.cpp PROPERTIES COMPILE_DEFINITIONS
  "FIRSTMOVE_PROGRAM=\"$<TARGET_FILE:firstmove>\";FIRSTMOVE_MPIRUN=\"${MPIEXEC_EXECUTABLE}\"")
target_compile_options(firstmove_test_program PRIVATE -O0)
target_precompile_headers(firstmove_test_program PRIVATE <tests/support/precompiled.h>)
target_link_libraries(firstmove_test_program
  PUBLIC firstmove_test_support nlohmann_json::nlohmann_json)

add_subdirectory(fuzz)

# A folder's tests link the library of the same name, and these.
set(libraries_of_analysis firstmove_report)
set(libraries_of_checker firstmove_workers)
set(libraries_of_fuzz firstmove_fuzz_targets)
set(libraries_of_released firstmove_storage)
# The files of the tree that a folder's tests read.
set(paths_of_cli FIRSTMOVE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
set(paths_of_fuzz FIRSTMOVE_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds")
set(paths_of_released FIRSTMOVE_RELEASED="${CMAKE_CURRENT_SOURCE_DIR}/released/files")
# The tests of these folders run the program.
set(running_the_program cli database reference service)
# TSan runs all tests of these folders, and elsewhere the tests with Thread in their name.
set(threaded service storage)

# The program and every test program, without the benchmarks and tools.
add_custom_target(all_tests)
add_dependencies(all_tests firstmove)

# Makes the program FOLDER_tests, if the folder has tests. They are labelled with the folder.
function(firstmove_add_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/fuzz/(entry|targets[a-z_]*).cpp$")
  set(filter *)
  if(FIRSTMOVE_SANITIZE STREQUAL "thread" AND NOT folder IN_LIST threaded)
    set(filter *Thread*)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
    foreach(source ${sources})
      file(STRINGS ${source} lines REGEX "Thread")
      if(source MATCHES "_test.cpp$" AND NOT lines)
        list(REMOVE_ITEM sources ${source})
      endif()
    endforeach()
  endif()
  if(NOT sources MATCHES "_test.cpp")
    return()
  endif()

  set(target ${folder}_tests)
  add_executable(${target} ${sources})
  firstmove_join_folders(${target} ${sources})
  add_dependencies(all_tests ${target})
  target_link_libraries(${target} PRIVATE $<TARGET_NAME_IF_EXISTS:firstmove_${folder}>
    ${libraries_of_${folder}} firstmove_test_support nlohmann_json::nlohmann_json)
  target_compile_definitions(${target} PRIVATE ${paths_of_${folder}})
  if(folder IN_LIST running_the_program)
    target_link_libraries(${target} PRIVATE firstmove_test_program)
    add_dependencies(${target} firstmove)
    # Open MPI leaks from modules that it has unloaded, which no suppression can name.
    set(environment ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
  endif()
  if(folder IN_LIST optimised)
    target_precompile_headers(${target} PRIVATE <tests/support/precompiled.h>)
  else()
    target_compile_options(${target} PRIVATE -O0)
    target_precompile_headers(${target} REUSE_FROM firstmove_test_program)
  endif()
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    TEST_FILTER ${filter} PROPERTIES LABELS ${folder} TIMEOUT 900 ${environment})
endfunction()

file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *)
if(FIRSTMOVE_SANITIZE)
  # The reference tests and the manual search for minutes even without a sanitizer.
  list(REMOVE_ITEM folders manual reference)
endif()
if(NOT FIRSTMOVE_WITH_PYTHON)
  list(REMOVE_ITEM folders python)
endif()
foreach(folder ${folders})
  firstmove_add_tests(${folder})
endforeach()

# These tests use the program from outside, in Python.
find_program(FIRSTMOVE_PYTHON python3 HINTS /usr/bin)
if(NOT FIRSTMOVE_PYTHON AND FIRSTMOVE_STRICT_TESTS)
  message(FATAL_ERROR "The tests need python3.")
endif()
function(firstmove_add_script name label)
  if(NOT FIRSTMOVE_PYTHON OR NOT label IN_LIST folders
      OR (FIRSTMOVE_SANITIZE STREQUAL "thread" AND NOT label IN_LIST threaded))
    return()
  endif()
  add_test(NAME ${name} COMMAND ${FIRSTMOVE_PYTHON} -B ${ARGN}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${label})
  set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 900
    ENVIRONMENT FIRSTMOVE=$<TARGET_FILE:firstmove>)
  if(NOT FIRSTMOVE_STRICT_TESTS)
    set_tests_properties(${name} PROPERTIES
      SKIP_REGULAR_EXPRESSION "ModuleNotFoundError;There is no chromedriver")
  endif()
endfunction()
file(GLOB scripts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*_test.py)
if(FIRSTMOVE_SANITIZE)
  list(REMOVE_ITEM scripts service/explorer_test.py)
endif()
foreach(script ${scripts})
  cmake_path(GET script PARENT_PATH folder)
  firstmove_add_script(${script} ${folder} ${CMAKE_CURRENT_SOURCE_DIR}/${script})
endforeach()
file(GLOB pages CONFIGURE_DEPENDS ../README.md ../docs/*.md)
foreach(page ${pages})
  get_filename_component(name ${page} NAME_WE)
  firstmove_add_script(Manual.${name} manual run_page.py ${page})
endforeach()
