// Which build this is. The store records it with every run.
#pragma once

#include <string_view>

namespace firstmove::cli {

/// The version, and the commit if it was built in a clone: "0.1.0+1a2b3c4d5e6f".
std::string_view build_id();

}  // namespace firstmove::cli
