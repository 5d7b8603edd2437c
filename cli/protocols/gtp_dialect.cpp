#include "cli/protocols/gtp_dialect.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/frame/build_id.h"
#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::cli {

GtpDialect::GtpDialect() {
  add_fixed({"protocol_version"}, "2");
  add_fixed({"name"}, "firstmove");
  add_fixed({"version"}, build_id());
  add({"known_command", "NAME", 1, 1}, &GtpDialect::known_command);
  add({"list_commands"}, &GtpDialect::list_commands);
  add_fixed({"gogui-interrupt"}, "");
  add_fixed({"time_left", "COLOUR SECONDS [STONES]", 0, 3}, "");
  add({"quit"}, &GtpDialect::quit);
}

std::string GtpDialect::reply(std::string_view line) {
  typed_ = line.substr(0, line.find('#'));
  const std::string text = input::in_lower_case(typed_);
  const std::vector<std::string_view> all = input::words_of(text);
  if (all.empty()) return "";
  const bool numbered = all.front().find_first_not_of("0123456789") == std::string_view::npos;
  const std::string_view id = numbered ? all.front() : "";
  const Words words = Words(all).subspan(numbered ? 1 : 0);
  try {
    const Command* command = words.empty() ? nullptr : find(words.front());
    if (command == nullptr) throw InputError("unknown command");
    const Signature& signature = command->signature;
    if (words.size() <= signature.least || words.size() - 1 > signature.most)
      throw InputError(fmt::format("usage: {} {}", signature.name, signature.usage));
    return fmt::format("={} {}\n\n", id, command->run(words.subspan(1)));
  } catch (const InputError& error) {
    std::string why = error.what();
    std::ranges::replace(why, '\n', ' ');
    return fmt::format("?{} {}\n\n", id, why);
  }
}

void GtpDialect::add_fixed(Signature signature, std::string_view answer) {
  commands_.push_back({signature, [text = std::string(answer)](Words /*words*/) { return text; }});
}

std::vector<std::string_view> GtpDialect::as_typed(Words words) const {
  const std::vector<std::string_view> typed = input::words_of(typed_);
  const Words last = Words(typed).last(words.size());
  return {last.begin(), last.end()};
}

Side GtpDialect::side_named(std::string_view word) {
  if (word == "b" || word == "black") return Side::first;
  if (word == "w" || word == "white") return Side::second;
  throw InputError(fmt::format("'{}' is neither black nor white", input::excerpt(word)));
}

std::string GtpDialect::as_reply(std::string_view lines) {
  std::string text;
  for (const std::string_view row : input::split(lines, '\n')) {
    if (!input::trimmed(row).empty()) text.append("\n") += row;
  }
  return text;
}

const GtpDialect::Command* GtpDialect::find(std::string_view name) const {
  const auto found = std::ranges::find_if(
      commands_, [&](const Command& command) { return command.signature.name == name; });
  return found == commands_.end() ? nullptr : &*found;
}

std::string GtpDialect::known_command(Words words) {
  return find(words[0]) != nullptr ? "true" : "false";
}

std::string GtpDialect::list_commands(Words /*words*/) {
  std::string names;
  for (const Command& each : commands_)
    names.append(names.empty() ? "" : "\n") += each.signature.name;
  return names;
}

std::string GtpDialect::quit(Words /*words*/) {
  end();
  return "";
}

}  // namespace firstmove::cli
