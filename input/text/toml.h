// Job files and rule files are TOML.
#pragma once

#include <toml++/toml.h>

#include <string_view>

namespace firstmove::input {

/// In any encoding that `decoded` reads. Every key comes out in lower case, and so do the names of
/// cells and regions, which have no case either. Throws InputError, with the line, also for two
/// spellings of one key.
toml::table parse_toml(std::string_view bytes);

}  // namespace firstmove::input
