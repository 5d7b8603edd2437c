// Turns a rule file into a definition for `make_game`. docs/rule-files.md describes the format.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "io/input_file.h"

namespace firstmove::input {

inline constexpr std::size_t kLargestRuleFile = std::size_t{1} << 20U;

/// Whether a game argument names a rule file, judging by its extension.
bool is_rule_file(std::string_view game);

/// Returns the definition. `title` is used if the file has no title. Throws InputError, with a
/// message that begins "line N: ".
std::string read_rules(std::string_view bytes, const std::string& title = "");

/// Reads a file with `read_rules`, and puts the file's name in front of an error.
std::string read_rule_file(const std::filesystem::path& path, io::CommandFiles* files = nullptr);

}  // namespace firstmove::input
