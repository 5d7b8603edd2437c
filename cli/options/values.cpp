#include "cli/options/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

#include "input/text/text.h"
#include "solver/core/error.h"
#include "solver/solver.h"

namespace firstmove::cli {
namespace {

/// Takes a number off the front of `text`.
template <class Number>
std::optional<Number> take_number(std::string_view& text) {
  Number number{};
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{}) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(rest - text.data()));
  return number;
}

std::optional<double> bytes_in(std::string_view unit_text) {
  std::string unit = input::in_lower_case(unit_text);
  std::erase(unit, ' ');
  if (unit.empty()) return kMebibyte;
  const std::size_t power = std::string_view("kmgt").find(unit.front());
  const std::string rest = unit.substr(1);
  if (power == std::string_view::npos || (!rest.empty() && rest != "b" && rest != "ib")) {
    return std::nullopt;
  }
  return std::pow(1024.0, power + 1);
}

}  // namespace

std::uint64_t parse_count(std::string_view option, std::string_view text, std::uint64_t least,
                          std::uint64_t most) {
  std::string_view rest = text;
  const auto count = take_number<std::uint64_t>(rest);
  if (!count || !rest.empty() || *count < least || *count > most) {
    throw InputError(
        fmt::format("{} takes a whole number from {} to {}, not '{}'", option, least, most, text));
  }
  return *count;
}

std::size_t parse_memory(std::string_view text) {
  constexpr double kBeyondAnyMachine = 1e18;
  std::string_view rest = text;
  const auto number = take_number<double>(rest);
  const auto unit = bytes_in(rest);
  if (!number || !unit || !std::isfinite(*number)) {
    throw InputError(fmt::format("--memory takes a size such as 512M or 4G, not '{}'", text));
  }
  if (*number * *unit < kLeastMemory) {
    throw InputError(
        fmt::format("--memory {} is too little: the least is {}M", text, kLeastMemory / kMebibyte));
  }
  return static_cast<std::size_t>(std::min(*number * *unit, kBeyondAnyMachine));
}

double parse_seconds(std::string_view option, std::string_view text) {
  constexpr double kThirtyYears = 1e9;
  std::string_view rest = text;
  const auto seconds = take_number<double>(rest);
  if (!seconds || !rest.empty() || std::isnan(*seconds) || *seconds < 0) {
    throw InputError(fmt::format("{} takes a number of seconds, not '{}'", option, text));
  }
  return std::min(*seconds, kThirtyYears);
}

double parse_share(std::string_view option, std::string_view text) {
  std::string_view rest = text;
  const double share = take_number<double>(rest).value_or(-1) / (text.ends_with('%') ? 100 : 1);
  const bool in_range = share >= 0 && share <= 1;
  if (!in_range || (!rest.empty() && rest != "%")) {
    throw InputError(fmt::format("{} takes a share such as 0.01 or 1%, not '{}'", option, text));
  }
  return share;
}

std::pair<int, int> parse_range(std::string_view option, std::string_view text) {
  const std::size_t dots = text.find("..");
  const auto least = parse_count(option, text.substr(0, dots), 0, kMostPlies);
  const auto most = dots == std::string_view::npos
                        ? least
                        : parse_count(option, text.substr(dots + 2), least, kMostPlies);
  return {static_cast<int>(least), static_cast<int>(most)};
}

}  // namespace firstmove::cli
