if(NOT SKBUILD)
  # The one that runs the tests.
  find_program(Python_EXECUTABLE python3 HINTS /usr/bin)
endif()
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

pybind11_add_module(firstmove_python NO_EXTRAS module.cpp)
set_target_properties(firstmove_python PROPERTIES OUTPUT_NAME _core)
# The bindings take long to optimise, and spend their time in the library.
target_compile_options(firstmove_python PRIVATE -O1)
target_compile_definitions(firstmove_python PRIVATE FIRSTMOVE_VERSION="${PROJECT_VERSION}")
# The module exports only its entry, so that it cannot clash with another module's libraries.
target_link_options(firstmove_python PRIVATE LINKER:--exclude-libs,ALL)

if(TARGET firstmove_library)
  target_compile_definitions(firstmove_python PRIVATE FIRSTMOVE_WITH_STORE)
  target_link_libraries(firstmove_python PRIVATE
    firstmove_library firstmove_report firstmove_proto RocksDB::rocksdb-shared)
else()
  # What solving, books, rule files and pictures need.
  set(patterns library/an*.cpp library/board_arrays.cpp io/*.cpp proto/seal.cpp storage/books/*.cpp
    analysis/*.cpp input/text/*.cpp input/rule_file/*.cpp report/formats/*.cpp report/boards/*.cpp)
  list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(firstmove_without_store STATIC ${sources})
  target_precompile_headers(firstmove_without_store PRIVATE <cmake/precompiled.h>)
  list(FILTER sources INCLUDE REGEX "/(analysis|input|report)/[a-z_/]*.cpp$")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O1)
  target_link_libraries(firstmove_without_store PUBLIC firstmove_solver fmt::fmt
    nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus ICU::i18n ICU::uc ZLIB::ZLIB)
  target_link_libraries(firstmove_python PRIVATE firstmove_without_store)
endif()

if(SKBUILD)
  install(TARGETS firstmove_python DESTINATION firstmove)
  set_target_properties(firstmove_python PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(DIRECTORY ../books DESTINATION firstmove)
else()
  # The package stands in the build folder, for PYTHONPATH.
  set(package ${CMAKE_CURRENT_BINARY_DIR}/firstmove)
  set_target_properties(firstmove_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
  file(MAKE_DIRECTORY ${package})
  file(GLOB files CONFIGURE_DEPENDS firstmove/*.*)
  foreach(file ${files} ${PROJECT_SOURCE_DIR}/books)
    cmake_path(GET file FILENAME name)
    file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
  endforeach()
endif()
