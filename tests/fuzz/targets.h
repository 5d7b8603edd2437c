// One function for each parser. Whatever the bytes, it must return.
#pragma once

#include <string_view>

namespace firstmove::testing {

/// The names are those of the folders in seeds/.
void fuzz(std::string_view name, std::string_view bytes);

}  // namespace firstmove::testing
