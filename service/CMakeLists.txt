file(GLOB assets CONFIGURE_DEPENDS api/components.json ../web/*.html ../web/*.css ../web/*.js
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

firstmove_add_library(service SOURCES ${embedded})
target_link_libraries(firstmove_service
  PUBLIC firstmove_report firstmove_input firstmove_jobs
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${httplib})
