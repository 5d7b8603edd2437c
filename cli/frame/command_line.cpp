// The only file that includes CLI11, which is slow to compile.
#include "cli/frame/command_line.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "cli/frame/build_id.h"

namespace firstmove::cli {
namespace {

CLI::Option* add_option(CLI::App& app, const Option& option) {
  if (option.kind == Option::Kind::flag)
    return app.add_flag_callback(option.name, [&] { option.read(""); }, option.help);
  if (option.kind == Option::Kind::value)
    return app.add_option_function<std::string>(option.name, option.read, option.help);
  const auto read_each = [&](const auto& words) { std::ranges::for_each(words, option.read); };
  return app.add_option_function<std::vector<std::string>>(option.name, read_each, option.help)
      ->allow_extra_args(!option.named());
}

/// Parsing will set `chosen`.
void add_program(CLI::App& program, const Commands& commands, Command*& chosen) {
  program.name("firstmove")->description("Solves board games, and keeps what it proves.");
  program.set_version_flag("--version", fmt::format("firstmove {}", build_id()));
  program.require_subcommand(0, 1);
  program.get_formatter()->column_width(36);
  program.footer(
      "Every solving command also runs under mpirun or srun.\n"
      "Exit codes: 0 done, 1 a check failed, 2 bad input, 3 still unknown,\n"
      "4 a fault of the store or system.");
  CLI::App* db = nullptr;
  for (const auto& command : commands) {
    const bool in_db = command->name.starts_with("db ");
    if (in_db && db == nullptr)
      db = program.add_subcommand("db", "Look after the store")->require_subcommand(0, 1);
    CLI::App& app = *(in_db ? db->add_subcommand(command->name.substr(3), command->summary)
                            : program.add_subcommand(command->name, command->summary));
    app.callback([&] { chosen = command.get(); });
    for (const Option& option : command->options.all) {
      CLI::Option* added = add_option(app, option)->type_name(option.type);
      added->required(option.required);
      if (option.length != 0) added->expected(option.length);
      for (const std::string& other : option.excludes) added->excludes(other);
      for (const std::string& other : option.needs) added->needs(other);
    }
  }
}

/// `above` is what one types before the command's name.
void describe(const CLI::App& app, const std::string& above, std::vector<CommandHelp>& helps) {
  const std::string typed = above + (above.empty() ? "" : " ") + app.get_name();
  CommandHelp help{above.empty() ? "" : typed.substr(typed.find(' ') + 1), app.get_description(),
                   app.help(above)};
  for (const CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr()) continue;
    help.options.push_back({.name = option->get_name(),
                            .type = option->get_expected() == 0 ? "" : option->get_type_name(),
                            .help = option->get_description(),
                            .required = option->get_required()});
  }
  std::ranges::stable_partition(help.options, std::not_fn(&Option::named));
  helps.push_back(std::move(help));
  for (const CLI::App* below : app.get_subcommands({})) describe(*below, typed, helps);
}

std::string shell_word(std::string_view word) {
  const bool plain =
      !word.empty() && word.find_first_of(" \t\n'\"\\$`*?!;&|<>()#") == std::string_view::npos;
  if (plain) return std::string(word);
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return text + "'";
}

/// Says what is wrong in our words, if the words so far name no command.
void check_command(const CLI::App& app, const std::string& typed) {
  const auto chosen = app.get_subcommands();
  if (!chosen.empty()) {
    check_command(*chosen.front(), typed + " " + chosen.front()->get_name());
    return;
  }
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (names.empty()) return;
  const std::vector<std::string> extra = app.remaining();
  throw InputError(fmt::format(
      "{} (choose from {}; see `{} --help`)",
      extra.empty() ? "a command is missing" : fmt::format("unknown command '{}'", extra.front()),
      fmt::join(names, ", "), typed));
}

}  // namespace

Command* parse_command_line(const Commands& commands, int argc, const char* const* argv) {
  CLI::App program;
  Command* chosen = nullptr;
  add_program(program, commands, chosen);
  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    program.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    check_command(program, "firstmove");
    refuse_usage(error.what());
  }
  check_command(program, "firstmove");
  chosen->command_line = command_line_of(std::vector<std::string>(argv + 1, argv + argc));
  return chosen;
}

std::string command_line_of(std::span<const std::string> arguments) {
  std::string line = "firstmove";
  for (const std::string& argument : arguments) line += " " + shell_word(argument);
  return line;
}

std::vector<CommandHelp> describe_commands(const Commands& commands) {
  CLI::App program;
  Command* unused = nullptr;
  add_program(program, commands, unused);
  std::vector<CommandHelp> helps;
  describe(program, "", helps);
  return helps;
}

}  // namespace firstmove::cli
