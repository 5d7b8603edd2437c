// Reads the values of options. Each function throws InputError.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace firstmove::cli {

inline constexpr std::uint64_t kMostPlies = 1000;

std::uint64_t parse_count(std::string_view option, std::string_view text, std::uint64_t least,
                          std::uint64_t most);

/// "512M", "1.5G", "2GiB", in powers of 1024. A bare number is megabytes.
std::size_t parse_memory(std::string_view text);

double parse_seconds(std::string_view option, std::string_view text);

/// "0.01" or "1%".
double parse_share(std::string_view option, std::string_view text);

/// "8..16", or "12".
std::pair<int, int> parse_range(std::string_view option, std::string_view text);

}  // namespace firstmove::cli
