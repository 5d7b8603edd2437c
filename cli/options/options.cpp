#include "cli/options/options.h"

#include <fmt/core.h>

#include <algorithm>

#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::cli {

Option& Options::flag(const char* name, const char* help, std::function<void()> set) {
  return add(
      {name, "", help, [set = std::move(set)](const std::string&) { set(); }, Option::Kind::flag});
}

Option& Options::flag(const char* name, const char* help, bool& target) {
  return flag(name, help, [&target] { target = true; });
}

Option& Options::list(const char* name, const char* type, const char* help,
                      std::vector<std::string>& target) {
  return add({name, type, help, [&target](const std::string& word) { target.push_back(word); },
              Option::Kind::list});
}

Option& Options::choice(const char* name, const std::string& type, const std::string& help,
                        std::string& target) {
  return add({name, type, help, [&target](const std::string& word) {
                target = input::in_lower_case(input::trimmed(word));
              }});
}

Option& Options::side(const char* name, const char* help, std::optional<Side>& target) {
  return add({name, "first|second", help, [name, &target](const std::string& word) {
                const std::string lower = input::in_lower_case(word);
                if (lower != "first" && lower != "second")
                  throw InputError(fmt::format("{} takes first or second, not '{}'", name, word));
                target = lower == "first" ? Side::first : Side::second;
              }});
}

Option* Options::find(std::string_view name) {
  const auto found = std::ranges::find(all, name, &Option::name);
  return found == all.end() ? nullptr : &*found;
}

void Options::read(const std::map<std::string, std::string>& given) const {
  for (const Option& option : all) {
    if (given.contains(option.name)) option.read(given.at(option.name));
  }
  for (const Option& option : all) {
    if (!given.contains(option.name)) {
      if (option.required) refuse_usage(option.name + " is required");
      continue;
    }
    for (const std::string& other : option.needs) {
      if (!given.contains(other)) refuse_usage(fmt::format("{} requires {}", option.name, other));
    }
    for (const std::string& other : option.excludes) {
      if (given.contains(other)) refuse_usage(fmt::format("{} excludes {}", other, option.name));
    }
  }
}

void refuse_usage(const std::string& why) { throw InputError(why + " (see --help)"); }

}  // namespace firstmove::cli
