// Parses TOML, the language of job files and rule files.
#pragma once

#include <toml++/toml.h>

#include <string_view>

namespace firstmove::input {

/// The bytes may be in any encoding that `decoded` reads. Every key comes out in lower case, and so
/// do the names of cells and regions, which have no case either. Throws InputError, with the line,
/// also for two spellings of one key.
toml::table parse_toml(std::string_view bytes);

}  // namespace firstmove::input
