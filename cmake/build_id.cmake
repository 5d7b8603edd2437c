# Writes OUTPUT, the source of cli/frame/build_id.h's function, if VERSION or SOURCE's commit has changed.
set(id ${VERSION})
if(EXISTS ${SOURCE}/.git)
  execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
    WORKING_DIRECTORY ${SOURCE} OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(commit)
    string(APPEND id +${commit})
  endif()
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT [[
#include "cli/frame/build_id.h"

std::string_view firstmove::cli::build_id() { return "@id@"; }
]] @ONLY)
