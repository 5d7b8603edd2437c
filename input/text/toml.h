// Job files and rule files are TOML.
#pragma once

#include <toml++/toml.h>

#include <string_view>

namespace firstmove::input {

/// In any encoding that `decoded` reads. Throws InputError, with the line.
toml::table parse_toml(std::string_view bytes);

}  // namespace firstmove::input
