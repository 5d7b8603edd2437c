file(GLOB targets CONFIGURE_DEPENDS targets*.cpp)
add_library(firstmove_fuzz_targets STATIC ${targets})
target_link_libraries(firstmove_fuzz_targets
  PRIVATE firstmove_cli firstmove_checker nlohmann_json::nlohmann_json ${ZSTD_LIBRARY})
target_include_directories(firstmove_fuzz_targets SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})

firstmove_add_tests(fuzz firstmove_fuzz_targets)
target_compile_definitions(fuzz_tests PRIVATE FIRSTMOVE_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds")

if(FIRSTMOVE_SANITIZE MATCHES "fuzzer")
  file(GLOB names RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/seeds CONFIGURE_DEPENDS seeds/*)
  foreach(name ${names})
    add_executable(fuzz_${name} entry.cpp)
    target_compile_definitions(fuzz_${name} PRIVATE FIRSTMOVE_FUZZ="${name}")
    target_link_libraries(fuzz_${name} PRIVATE firstmove_fuzz_targets firstmove_options)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endforeach()
else()
  # So that it is compiled and linted everywhere.
  add_library(firstmove_fuzz_entry OBJECT entry.cpp)
  target_compile_definitions(firstmove_fuzz_entry PRIVATE FIRSTMOVE_FUZZ="record")
  target_link_libraries(firstmove_fuzz_entry PRIVATE firstmove_options)
endif()
