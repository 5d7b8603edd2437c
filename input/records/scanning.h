// The small pieces that the readers of records and boards scan text with.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string_view>

namespace firstmove::input {

inline constexpr std::size_t kNowhere = std::string_view::npos;
inline constexpr std::string_view kDigits = "0123456789";
inline constexpr std::string_view kBlanks = " \t\n";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_capital(c) || (c >= 'a' && c <= 'z'); }
constexpr bool is_among(std::string_view set, char c) { return set.find(c) != kNowhere; }

/// The text without the characters of `set` that it begins with.
constexpr std::string_view after_any(std::string_view text, std::string_view set) {
  return text.substr(std::min(text.find_first_not_of(set), text.size()));
}

/// The value of a text of one to nine digits.
inline std::optional<int> number_in(std::string_view text) {
  constexpr std::size_t kMostDigits = 9;
  if (text.empty() || text.size() > kMostDigits || !std::ranges::all_of(text, is_digit))
    return std::nullopt;
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// The part of a stream that has arrived and is not yet read.
struct Cursor {
  /// No scanner looks further ahead than this, so that none waits for a stream's end.
  static constexpr std::size_t kLookAhead = 256;

  std::string_view rest{};
  /// The number of the line that `rest` begins in.
  std::size_t line = 1;
  /// Whether `rest` is the end of the stream.
  bool last = false;

  char take() {
    const char c = rest.front();
    rest.remove_prefix(1);
    line += c == '\n' ? 1 : 0;
    return c;
  }
};

}  // namespace firstmove::input
