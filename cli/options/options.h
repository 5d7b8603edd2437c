// How a command declares its options. The command line, the job files and the help all work from
// these declarations.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/options/values.h"
#include "solver/game.h"

namespace firstmove::cli {

struct Option {
  /// Stores one word of the user's in the command, or throws InputError.
  using Reader = std::function<void(const std::string&)>;
  enum class Kind : std::uint8_t { flag, value, list };

  /// "--plies", or "GAME" for an argument that is known by its place.
  std::string name;
  /// What the help shows for the value: "N", or "first|second".
  std::string type;
  std::string help;
  Reader read{};
  Kind kind = Kind::value;
  bool required = false;
  /// How many words a list takes, or zero for any number.
  int length = 0;
  /// The names of earlier options that cannot go with this option, and of those that must.
  std::vector<std::string> excludes{};
  std::vector<std::string> needs{};

  [[nodiscard]] bool named() const { return name.starts_with("--"); }
};

/// A command's options, in the order in which they are shown and read. Each keeps a reference to
/// its `target`.
struct Options {
  std::deque<Option> all;

  Option& add(Option option) { return all.emplace_back(std::move(option)); }
  Option& flag(const char* name, const char* help, std::function<void()> set);
  Option& flag(const char* name, const char* help, bool& target);
  Option& list(const char* name, const char* type, const char* help,
               std::vector<std::string>& target);
  /// A name in any case, which is stored in lower case.
  Option& choice(const char* name, const std::string& type, const std::string& help,
                 std::string& target);

  Option& text(const char* name, const char* type, const char* help, auto& target) {
    return add({name, type, help, [&target](const std::string& word) { target = word; }});
  }
  Option& seconds(const char* name, const char* help, auto& target) {
    return add({name, "SECONDS", help,
                [name, &target](const std::string& word) { target = parse_seconds(name, word); }});
  }
  Option& side(const char* name, const char* help, std::optional<Side>& target);
  template <class Number>
  Option& count(const char* name, const char* type, const char* help, Number& target,
                std::uint64_t least,
                std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) {
    return add({name, type, help, [=, &target](const std::string& word) {
                  target = static_cast<Number>(parse_count(name, word, least, most));
                }});
  }

  /// Null if the command has no such option.
  [[nodiscard]] Option* find(std::string_view name);

  /// Reads values that are given by their options' names, with the checks and messages of the
  /// command line. Throws InputError.
  void read(const std::map<std::string, std::string>& given) const;
};

/// The error for options that are missing or do not go together.
[[noreturn]] void refuse_usage(const std::string& why);

}  // namespace firstmove::cli
