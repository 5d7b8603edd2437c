// Files of text, as people save them.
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
