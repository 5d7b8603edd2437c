#include "input/text/toml.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

/// Puts every key at or below a node in lower case.
void fold_keys(toml::node& node) {
  if (toml::array* const array = node.as_array()) {
    for (toml::node& item : *array) fold_keys(item);
  }
  toml::table* const table = node.as_table();
  if (table == nullptr) return;
  std::vector<toml::key> capitalised;
  for (auto&& [key, value] : *table) {
    fold_keys(value);
    if (key != in_lower_case(key)) capitalised.push_back(key);
  }
  for (const toml::key& key : capitalised) {
    const std::string name = in_lower_case(key);
    if (const auto other = table->find(name); other != table->end()) {
      throw InputError(fmt::format(
          "line {}: '{}' is given twice",
          std::max(key.source().begin.line, other->first.source().begin.line), excerpt(name)));
    }
    table->insert(toml::key(name, key.source()), std::move(*table->get(key)));
    table->erase(key);
  }
}

}  // namespace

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
    toml::table table = toml::parse(text);
    fold_keys(table);
    return table;
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("line {}: {}", error.source().begin.line, error.description()));
  }
}

}  // namespace firstmove::input
