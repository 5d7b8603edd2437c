// Typed access to the TOML of a rule file. A bad value throws an InputError that names its line.
#pragma once

#include <toml++/toml.h>

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace firstmove::input {

/// A TOML value and its key.
struct RuleValue {
  const toml::node* node;
  std::string key;

  [[noreturn]] void fail(std::string_view why) const;

  [[nodiscard]] int whole(int least, int most) const;
  [[nodiscard]] double number() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::string text() const;
  /// Trimmed, and in lower case.
  [[nodiscard]] std::string word() const;
  [[nodiscard]] std::string choice(std::initializer_list<std::string_view> choices) const;
  /// Fails if the list is empty.
  [[nodiscard]] std::vector<RuleValue> list() const;
  /// A list of lists. A plain list is taken as a list of one list.
  [[nodiscard]] std::vector<RuleValue> lists() const;
  /// A table's entries in the order of the file, with their keys in lower case.
  [[nodiscard]] std::vector<RuleValue> entries() const;
};

class RuleTable {
 public:
  /// Fails if the table has a key that is not in `keys`.
  RuleTable(const RuleValue& table, std::initializer_list<std::string_view> keys);

  [[nodiscard]] std::optional<RuleValue> find(std::string_view key) const;
  /// Fails if the key is missing.
  [[nodiscard]] RuleValue at(std::string_view key) const;
  /// Fails if the table has one of these keys.
  void forbid(std::initializer_list<std::string_view> keys, std::string_view where) const;
  [[noreturn]] void fail(std::string_view why) const { table_.fail(why); }

 private:
  RuleValue table_;
  std::vector<RuleValue> entries_;
};

}  // namespace firstmove::input
