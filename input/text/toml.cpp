#include "input/text/toml.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {

toml::table parse_toml(std::string_view bytes) {
  const std::string text = decoded(bytes);
  // toml++ limits the nesting of values, but recurses once for each part of a dotted key.
  constexpr int kMostDots = 2000;
  for (int number = 1; const std::string_view line : split(text, '\n')) {
    if (std::ranges::count(line, '.') > kMostDots)
      throw InputError(fmt::format("line {}: a line may have {} dots", number, kMostDots));
    ++number;
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("line {}: {}", error.source().begin.line, error.description()));
  }
}

}  // namespace firstmove::input
