#include "input/text/text.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <optional>
#include <system_error>

#include "solver/core/error.h"

namespace firstmove::input {
namespace {

constexpr std::string_view kSpaces = " \t\r\n\v\f";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Nothing, if the encoding is unknown or the bytes are not in it.
std::optional<std::string> converted(std::string_view bytes, const char* from,
                                     const char* to = "UTF-8") {
  constexpr std::size_t kMostGrowth = 4;
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string source(bytes);
  std::string text(kMostGrowth * (bytes.size() + 1), '\0');
  char* in = source.data();
  char* out = text.data();
  std::size_t unread = source.size();
  std::size_t room = text.size();
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  if (unread > 0) return std::nullopt;
  text.resize(text.size() - room);
  return text;
}

std::string in_utf8(std::string_view bytes, const std::string& other) {
  if (const Utf16 order = utf16_in(bytes); order != Utf16::no) {
    std::string rest(bytes);
    std::string text = take_utf16(rest, order);
    if (!rest.empty()) throw InputError("the text is UTF-16, but cut short");
    return text;
  }
  if (is_utf8(bytes)) return std::string(bytes);
  auto text = converted(bytes, other.c_str());
  if (!text) text = converted(bytes, "ISO-8859-1");
  if (!text) throw InputError("the text is not UTF-8, and this system cannot convert it");
  return std::move(*text);
}

}  // namespace

Utf16 utf16_in(std::string_view bytes) {
  if (bytes.size() < 2) return Utf16::no;
  if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) return Utf16::little;
  return bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0) ? Utf16::big : Utf16::no;
}

std::string take_utf16(std::string& bytes, Utf16 order) {
  std::size_t whole = bytes.size() & ~std::size_t{1};
  const auto begins_pair = [](unsigned char high) { return (high & 0xFCU) == 0xD8; };
  if (whole > 0 && begins_pair(bytes[whole - (order == Utf16::little ? 1 : 2)])) whole -= 2;
  auto text = converted(std::string_view(bytes).substr(0, whole),
                        order == Utf16::little ? "UTF-16LE" : "UTF-16BE");
  if (!text) throw InputError("the text is binary, or damaged UTF-16");
  bytes.erase(0, whole);
  return std::move(*text);
}

bool is_utf8(std::string_view text) {
  const auto ascii = [](char c) { return isascii(c) != 0; };
  return std::ranges::all_of(text, ascii) || converted(text, "UTF-8", "UTF-16LE").has_value();
}

std::string decoded(std::string_view bytes, const std::string& other) {
  const std::string raw = in_utf8(bytes, other);
  std::string text;
  text.reserve(raw.size());
  for (std::size_t at = 0; at < raw.size(); ++at) {
    // Files that were joined have a mark each.
    if (raw.compare(at, kByteOrderMark.size(), kByteOrderMark) == 0) {
      at += kByteOrderMark.size() - 1;
    } else if (raw[at] == '\0') {
      throw InputError("this is not text");
    } else if (raw[at] != '\r' || raw[at + 1] != '\n') {
      text += raw[at] == '\r' ? '\n' : raw[at];
    }
  }
  return text;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

std::string in_lower_case(std::string_view text) {
  std::string small(text);
  for (char& c : small) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return small;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    parts.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return parts;
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t begin = text.find_first_not_of(kSpaces); begin < text.size();) {
    const std::size_t end = std::min(text.find_first_of(kSpaces, begin), text.size());
    words.push_back(text.substr(begin, end - begin));
    begin = text.find_first_not_of(kSpaces, end);
  }
  return words;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  std::string shown(text.substr(0, kLongest));
  std::ranges::replace_if(
      shown, [](char c) { return std::isprint(static_cast<unsigned char>(c)) == 0; }, '?');
  return text.size() > kLongest ? shown + "..." : shown;
}

}  // namespace firstmove::input
