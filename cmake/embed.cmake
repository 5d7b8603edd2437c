# Writes OUTPUT, the source of service/api/assets.h's function, with the text of FILES in it.
set(source [[
#include "service/api/assets.h"

using namespace std::string_view_literals;

std::optional<std::string_view> firstmove::service::asset(std::string_view name) {
]])
foreach(file ${FILES})
  string(REGEX REPLACE ".*/(web|api)/" "" name ${file})
  file(READ ${file} text)
  string(APPEND source "  if (name == \"${name}\") return R\"embedded(${text})embedded\"sv;\n")
endforeach()
file(WRITE ${OUTPUT} "${source}  return std::nullopt;\n}\n")
