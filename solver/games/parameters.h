// Reads the parameters in a game's name, such as the ":8x7" of "connect4:8x7".
#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>

namespace firstmove {

/// Takes `prefix` and a number off the front of `text`.
inline std::optional<int> take_number(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return std::nullopt;
  constexpr unsigned kPlenty = 9999;
  unsigned number = kPlenty;
  const char* const end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data() + prefix.size(), end, number);
  if (error == std::errc::invalid_argument) return std::nullopt;
  text = std::string_view(rest, end);
  return static_cast<int>(std::min(number, kPlenty));
}

}  // namespace firstmove
