file(GLOB assets CONFIGURE_DEPENDS components.json ../web/*.html ../web/*.css ../web/*.js
  ../web/*.svg)
set(embedded ${PROJECT_BINARY_DIR}/generated/assets.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${assets}" -DOUTPUT=${embedded}
    -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${assets} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)

# Debian builds cpp-httplib as a library, whose header must get the same definitions. Elsewhere it
# is a header alone.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(httplib QUIET IMPORTED_TARGET cpp-httplib)
endif()
if(httplib_FOUND)
  set(httplib PkgConfig::httplib)
else()
  find_package(httplib REQUIRED)
  set(httplib httplib::httplib)
endif()

add_library(firstmove_service
  appraisal.cpp
  call.cpp
  connection.cpp
  drawing.cpp
  gate.cpp
  http.cpp
  inquiry.cpp
  library.cpp
  listener.cpp
  positions.cpp
  routes.cpp
  run_status.cpp
  search_queue.cpp
  server.cpp
  service.cpp
  shelf.cpp
  studies.cpp
  ${embedded})
target_link_libraries(firstmove_service
  PUBLIC firstmove_analysis firstmove_input firstmove_jobs
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${httplib})
