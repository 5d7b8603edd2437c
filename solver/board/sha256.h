// SHA-256, for names that stand for their content.
#pragma once

#include <string>
#include <string_view>

namespace firstmove {

/// In 64 hexadecimal digits.
std::string sha256(std::string_view bytes);

}  // namespace firstmove
