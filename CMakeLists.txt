cmake_minimum_required(VERSION 3.22)
project(firstmove VERSION 0.1.0 LANGUAGES C CXX)

option(FIRSTMOVE_SOLVER_ONLY "Build only the solver library, which needs no other package" OFF)
option(FIRSTMOVE_WITH_PYTHON "Build the Python package too, into python/ of the build folder" OFF)
option(FIRSTMOVE_WERROR "Treat warnings as errors" OFF)
option(FIRSTMOVE_UNITY "Compile each folder as one file: quicker from nothing, slower after a change" OFF)
set(FIRSTMOVE_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# With these settings, ccache serves precompiled headers, and a second clone from the first's work.
find_program(FIRSTMOVE_CCACHE ccache DOC "ccache, or OFF to do without")
if(FIRSTMOVE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
    CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    ${FIRSTMOVE_CCACHE})
endif()

# What every target of the project is built with.
add_library(firstmove_options INTERFACE)
target_include_directories(firstmove_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_features(firstmove_options INTERFACE cxx_std_20)
target_compile_options(firstmove_options INTERFACE
  -Wall -Wextra -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual
  $<$<BOOL:${FIRSTMOVE_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 sees overlaps and overruns in the plain concatenation of strings, and unset bytes in a
  # moved variant.
  target_compile_options(firstmove_options INTERFACE
    -Wno-restrict -Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread
    -Wno-maybe-uninitialized)
endif()
# SKBUILD is set where pip builds the Python package.
if(FIRSTMOVE_WITH_PYTHON OR SKBUILD)
  target_compile_options(firstmove_options INTERFACE -fPIC -fno-semantic-interposition)
endif()
if(FIRSTMOVE_SANITIZE)
  target_compile_options(firstmove_options INTERFACE
    -fsanitize=${FIRSTMOVE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(firstmove_options INTERFACE -fsanitize=${FIRSTMOVE_SANITIZE})
endif()

# Outside the solver, most of a file's time goes to the headers that its neighbours read too.
function(firstmove_join_folders target)
  if(NOT FIRSTMOVE_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes a source file that is included for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  foreach(source ${ARGN})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# The library firstmove_NAME, from every source file below the current folder.
function(firstmove_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" EXCEPT SOURCES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  if(arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "${arg_EXCEPT}$")
  endif()
  add_library(firstmove_${name} ${sources} ${arg_SOURCES})
  if(NOT name STREQUAL "solver")
    firstmove_join_folders(firstmove_${name} ${sources})
  endif()
endfunction()

find_package(Threads REQUIRED)
add_subdirectory(solver)
target_precompile_headers(firstmove_solver PRIVATE <cmake/precompiled.h>)
if(FIRSTMOVE_SOLVER_ONLY)
  return()
endif()

find_package(fmt REQUIRED)
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
  # From here on, fmt/core.h has fmt::format only on request.
  target_compile_definitions(fmt::fmt INTERFACE FMT_DEPRECATED_HEAVY_CORE)
endif()
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(ZLIB REQUIRED)

# The store needs these, and the Python package can do without the store.
set(required REQUIRED)
if(SKBUILD)
  unset(required)
endif()
# Of Boost, only headers are used.
find_package(Boost 1.81 CONFIG ${required})
# Only protobuf's own package names the libraries that newer releases need, and Debian has none.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf ${required})
endif()
find_package(RocksDB ${required})
find_path(CSV_INCLUDE_DIR csv.h ${required})
find_library(CSV_LIBRARY csv ${required})
find_path(ZSTD_INCLUDE_DIR zstd.h ${required})
find_library(ZSTD_LIBRARY zstd ${required})
if(NOT (Boost_FOUND AND TARGET protobuf::protoc AND RocksDB_FOUND AND CSV_LIBRARY AND ZSTD_LIBRARY))
  add_subdirectory(python)
  return()
endif()

set(folders proto io storage database workers jobs analysis input report library)
set(precompiled storage database workers jobs analysis input report)
if(NOT SKBUILD)
  find_package(CLI11 REQUIRED)
  find_package(MPI REQUIRED COMPONENTS C)
  list(APPEND folders checker service cli bench tools)
  list(APPEND precompiled service cli)
endif()
if(FIRSTMOVE_WITH_PYTHON OR SKBUILD)
  list(APPEND folders python)
endif()
foreach(folder ${folders})
  add_subdirectory(${folder})
endforeach()
foreach(folder ${precompiled})
  target_precompile_headers(firstmove_${folder} PRIVATE <cmake/precompiled.h>)
  if(CMAKE_BUILD_TYPE STREQUAL "Debug")
    # Some files ask for -O1 in place of -O3, which would not match an unoptimised header.
    get_target_property(sources firstmove_${folder} SOURCES)
    set_property(SOURCE ${sources} TARGET_DIRECTORY firstmove_${folder} PROPERTY COMPILE_OPTIONS)
  endif()
endforeach()
if(FIRSTMOVE_SANITIZE)
  # The tests spend their time in these two. The rest builds faster without optimisation.
  target_compile_options(firstmove_solver PRIVATE -O1)
  target_compile_options(firstmove_checker PRIVATE -O1)
endif()
if(SKBUILD)
  return()
endif()
include(cmake/install.cmake)

find_package(GTest)
if(GTest_FOUND)
  enable_testing()
  add_subdirectory(tests)
endif()
