// Decodes the text of a whole file, and scans and cuts text.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace firstmove::input {

/// The bytes as UTF-8, with LF for every line end and no byte order marks. With no `charset`, ICU
/// detects it. Throws InputError if the bytes are binary, or the charset is unknown or cannot be
/// detected.
std::string decoded(std::string_view bytes, const std::string& charset = "");

/// Throws InputError if decoded text has a zero byte.
void refuse_binary(std::string_view text);

bool is_utf8(std::string_view text);

inline constexpr std::size_t kNowhere = std::string_view::npos;
inline constexpr std::string_view kDigits = "0123456789";
inline constexpr std::string_view kBlanks = " \t\n";
inline constexpr std::string_view kSpaces = " \t\r\n\v\f";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_capital(c) || (c >= 'a' && c <= 'z'); }
constexpr bool is_among(std::string_view set, char c) { return set.find(c) != kNowhere; }

/// The text without the characters of `set` that it begins with.
constexpr std::string_view after_any(std::string_view text, std::string_view set) {
  return text.substr(std::min(text.find_first_not_of(set), text.size()));
}

constexpr bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

/// The number that is the whole of the text. A `base` is as for `std::from_chars`.
template <class Number>
std::optional<Number> parse_number(std::string_view text, std::same_as<int> auto... base) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base...);
  return error == std::errc{} && end == text.end() ? std::optional(number) : std::nullopt;
}

/// The value of a text of one to nine digits.
inline std::optional<int> number_in(std::string_view text) {
  constexpr std::size_t kMostDigits = 9;
  return is_digits(text) && text.size() <= kMostDigits ? parse_number<int>(text) : std::nullopt;
}

/// The text without the white space at its ends.
std::string_view trimmed(std::string_view text);
/// Only ASCII letters change.
std::string in_lower_case(std::string_view text);
/// In lower case, and without any of the `dropped` characters.
std::string squeezed(std::string_view text, std::string_view dropped = kSpaces);

/// Undoes the percent-encoding of a URL. Boost.URL would refuse what people type and browsers send
/// as it is, such as `[`, `|` or a lone `%`.
std::string percent_decoded(std::string_view text);

/// The parts between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
/// The parts between runs of white space.
std::vector<std::string_view> words_of(std::string_view text);
/// The start of the text in printable ASCII, to quote in a message.
std::string excerpt(std::string_view text);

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
