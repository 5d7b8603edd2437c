// The values of a rule file, checked as they are taken. Each fault is an InputError with its line.
#pragma once

#include <toml++/toml.h>

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace firstmove::input {

[[noreturn]] void fail_at(const toml::node& node, std::string_view why);

/// A value, with the key that it stands under.
struct RuleValue {
  const toml::node* node;
  std::string key;

  [[noreturn]] void fail(std::string_view why) const { fail_at(*node, why); }

  [[nodiscard]] int whole(int least, int most) const;
  [[nodiscard]] double number() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::string text() const;
  /// Trimmed, and in lower case.
  [[nodiscard]] std::string word() const;
  [[nodiscard]] std::string choice(std::initializer_list<std::string_view> choices) const;
  /// It may not be empty.
  [[nodiscard]] std::vector<RuleValue> list() const;
  /// A list of lists. A plain list counts as one.
  [[nodiscard]] std::vector<RuleValue> lists() const;
  /// Those of a table, in the order of the file, with their keys in lower case.
  [[nodiscard]] std::vector<RuleValue> entries() const;
};

class RuleTable {
 public:
  /// It fails on any other key.
  RuleTable(const RuleValue& table, std::initializer_list<std::string_view> keys);

  [[nodiscard]] std::optional<RuleValue> find(std::string_view key) const;
  /// It must be there.
  [[nodiscard]] RuleValue at(std::string_view key) const;
  /// Fails if one of these is there.
  void forbid(std::initializer_list<std::string_view> keys, std::string_view where) const;
  [[noreturn]] void fail(std::string_view why) const { table_.fail(why); }

 private:
  RuleValue table_;
  std::vector<RuleValue> entries_;
};

}  // namespace firstmove::input
