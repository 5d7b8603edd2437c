// Decodes the text of a whole file, and cuts text into parts.
#pragma once

#include <cstddef>
#include <filesystem>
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

/// The text without the white space at its ends.
std::string_view trimmed(std::string_view text);
/// Only ASCII letters change.
std::string in_lower_case(std::string_view text);
/// The parts between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
/// The parts between runs of white space.
std::vector<std::string_view> words_of(std::string_view text);
/// The start of the text in printable ASCII, to quote in a message.
std::string excerpt(std::string_view text);

}  // namespace firstmove::input
