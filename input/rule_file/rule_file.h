// Rule files, which docs/rule-files.md describes.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "io/input_file.h"

namespace firstmove::input {

inline constexpr std::size_t kLargestRuleFile = std::size_t{1} << 20U;

/// Whether a word that stands for a game names one. It goes by the extension.
bool is_rule_file(std::string_view game);

/// The definition for `make_game`. Throws InputError, which begins "line N: ". `title` is for a
/// game that gives itself none.
std::string read_rules(std::string_view bytes, const std::string& title = "");

/// The same from a file, whose name comes before an error.
std::string read_rule_file(const std::filesystem::path& path, io::CommandFiles* files = nullptr);

}  // namespace firstmove::input
