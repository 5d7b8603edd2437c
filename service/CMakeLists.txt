file(GLOB_RECURSE assets CONFIGURE_DEPENDS api/components.json ../web/*.html ../web/*.css ../web/*.js
  ../web/*.svg)
set(embedded ${PROJECT_BINARY_DIR}/generated/assets.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${assets}" -DOUTPUT=${embedded}
    -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${assets} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)


firstmove_add_library(service SOURCES ${embedded})
target_link_libraries(firstmove_service
  PUBLIC firstmove_report firstmove_input firstmove_jobs
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json Boost::headers)
