// Files of text, as people save them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace firstmove::input {

/// UTF-8 with plain line ends, from UTF-8 or UTF-16 with or without a byte-order mark. Other bytes
/// are read in the encoding `other`, and failing that as Latin-1. Throws InputError if it is no
/// text.
std::string decoded(std::string_view bytes, const std::string& other = "WINDOWS-1252");

/// Whether these first bytes of a file are UTF-16, and if so in which order.
enum class Utf16 : unsigned char { no, little, big };
Utf16 utf16_in(std::string_view bytes);

/// Converts all the whole characters of some UTF-16, and leaves the rest. Throws InputError.
std::string take_utf16(std::string& bytes, Utf16 order);

bool is_utf8(std::string_view text);

/// Without the white space at its ends.
std::string_view trimmed(std::string_view text);
std::string in_lower_case(std::string_view text);
/// Empty parts are kept.
std::vector<std::string_view> split(std::string_view text, char separator);
/// What lies between white space.
std::vector<std::string_view> words_of(std::string_view text);
/// Short and printable, for a message.
std::string excerpt(std::string_view text);

}  // namespace firstmove::input
