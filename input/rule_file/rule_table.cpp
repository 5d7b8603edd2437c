#include "input/rule_file/rule_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {

void RuleValue::fail(std::string_view why) const {
  throw InputError(fmt::format("line {}: {}", std::max(node->source().begin.line, 1U), why));
}

int RuleValue::whole(int least, int most) const {
  const auto* const value = node->as_integer();
  if (value == nullptr || value->get() < least || value->get() > most)
    fail(fmt::format("'{}' takes a whole number from {} to {}", key, least, most));
  return static_cast<int>(value->get());
}

double RuleValue::number() const {
  constexpr double kMost = 1e6;
  const std::optional<double> value = node->value<double>();
  if (!value || !std::isfinite(*value) || std::abs(*value) > kMost)
    fail(fmt::format("'{}' takes numbers up to a million", key));
  return *value;
}

bool RuleValue::flag() const {
  if (!node->is_boolean()) fail(fmt::format("'{}' takes true or false", key));
  return node->as_boolean()->get();
}

std::string RuleValue::text() const {
  if (!node->is_string()) fail(fmt::format("'{}' takes text in quotes", key));
  return node->as_string()->get();
}

std::string RuleValue::word() const { return in_lower_case(trimmed(text())); }

std::string RuleValue::choice(std::initializer_list<std::string_view> choices) const {
  std::string chosen = word();
  if (std::ranges::count(choices, chosen) == 0) {
    fail(fmt::format("unknown {} '{}' (choose from {})", key, excerpt(chosen),
                     fmt::join(choices, ", ")));
  }
  return chosen;
}

std::vector<RuleValue> RuleValue::list() const {
  const toml::array* const array = node->as_array();
  if (array == nullptr || array->empty())
    fail(fmt::format("'{}' takes a list in square brackets, with something in it", key));
  std::vector<RuleValue> items;
  for (const toml::node& item : *array) items.push_back({&item, key});
  return items;
}

std::vector<RuleValue> RuleValue::lists() const {
  const std::vector<RuleValue> items = list();
  return items.front().node->is_array() ? items : std::vector{*this};
}

std::vector<RuleValue> RuleValue::entries() const {
  const toml::table* const table = node->as_table();
  if (table == nullptr) fail(fmt::format("'{0}' must be a table, which begins with [{0}]", key));
  std::vector<RuleValue> found;
  for (const auto& [name, value] : *table) found.push_back({&value, std::string(name.str())});
  std::ranges::stable_sort(found, [](const RuleValue& a, const RuleValue& b) {
    return a.node->source().begin < b.node->source().begin;
  });
  return found;
}

RuleTable::RuleTable(const RuleValue& table, std::initializer_list<std::string_view> keys)
    : table_(table), entries_(table.entries()) {
  for (const RuleValue& entry : entries_) {
    if (std::ranges::count(keys, entry.key) != 0) continue;
    entry.fail(fmt::format("unknown key '{}'{} (choose from {})", excerpt(entry.key),
                           table.key.empty() ? "" : " in [" + table.key + "]",
                           fmt::join(keys, ", ")));
  }
}

std::optional<RuleValue> RuleTable::find(std::string_view key) const {
  const auto entry = std::ranges::find(entries_, key, &RuleValue::key);
  return entry == entries_.end() ? std::nullopt : std::optional(*entry);
}

RuleValue RuleTable::at(std::string_view key) const {
  const std::optional<RuleValue> value = find(key);
  if (!value)
    fail(fmt::format("{} has no '{}'", table_.key.empty() ? "the file" : "[" + table_.key + "]",
                     key));
  return *value;
}

void RuleTable::forbid(std::initializer_list<std::string_view> keys, std::string_view where) const {
  for (const std::string_view key : keys) {
    if (const auto value = find(key))
      value->fail(fmt::format("'{}' has no meaning {}", key, where));
  }
}

}  // namespace firstmove::input
