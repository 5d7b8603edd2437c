#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "cli/commands/commands.h"
#include "cli/frame/build_id.h"
#include "cli/frame/command_line.h"

namespace firstmove::cli {
namespace {

using Helps = std::span<const CommandHelp>;

constexpr std::string_view kGames = "connect4 hex:7 connect6 connect:4x4:k=3:p=1:q=1 loa:4";

constexpr std::string_view kManHead = R"(.SH NAME
firstmove \- solve board games, and keep what is proven
.SH SYNOPSIS
.B firstmove
.I COMMAND
.RI [ GAME ]
.RI [ MOVES ]
.RI [ OPTIONS ]
.SH DESCRIPTION
.B firstmove
solves Connect Four, Hex, Connect6, Lines of Action, and games from rule files.
It keeps what it proves in a store, so a run that was stopped goes on where it left off.
Every solving command also runs under
.BR mpirun (1)
or
.BR srun (1).
A game record or a link may stand in place of GAME and MOVES.
.SH COMMANDS
)";

constexpr std::string_view kManFoot = R"(.SH EXIT STATUS
0 done; 1 a check failed; 2 bad usage or input; 3 something is still unknown; 4 a fault of the store or the system.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.SH FILES
.TP
.I firstmove.db
The store, unless \-\-db names another.
.SH EXAMPLES
.nf
firstmove solve connect4 4453 \-\-exact
firstmove table hex:7 \-\-out map.svg
firstmove annotate game.sgf
firstmove serve
.fi
.SH SEE ALSO
The full manual is in share/doc/firstmove, under the prefix of the installation.
)";

std::string roff(std::string_view text) {
  std::string safe = "\\&";
  for (const char c : text) {
    if (c == '-' || c == '`') safe += '\\';
    if (c == '\\' || c == '\'') {
      safe += c == '\\' ? "\\e" : "\\(aq";
    } else {
      safe += c == '\n' ? ' ' : c;
    }
  }
  return safe;
}

std::string man_page(Helps commands) {
  std::string page =
      fmt::format(".TH FIRSTMOVE 1 \"\" \"firstmove {}\" \"User Commands\"\n.ad l\n.nh\n{}",
                  build_id(), kManHead);
  for (const CommandHelp& command : commands.subspan(1)) {
    std::string usage = command.name;
    std::string list;
    for (const Option& option : command.options) {
      const std::string form = option.name + (option.type.empty() ? "" : " " + option.type);
      if (option.required || !option.named())
        usage += option.required ? " " + form : " [" + form + "]";
      list += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(form), roff(option.help));
    }
    page += fmt::format(".SS {}\n{}.\n{}", roff(usage), roff(command.summary), list);
  }
  return page.append(kManFoot);
}

/// The words that may follow a command and name another.
std::vector<std::string> below(Helps commands, const std::string& name) {
  const std::string prefix = name.empty() ? "" : name + " ";
  std::vector<std::string> words;
  for (const CommandHelp& each : commands.subspan(1)) {
    if (each.name.starts_with(prefix) && each.name.find(' ', prefix.size()) == std::string::npos) {
      words.push_back(each.name.substr(prefix.size()));
    }
  }
  return words;
}

/// The words that an option takes, if it has a list of them.
std::string choices_of(const Option& option) {
  if (option.type.find('|') == std::string::npos) return "";
  std::string words = option.type.substr(0, option.type.find("|FILE"));
  std::ranges::replace(words, '|', ' ');
  return words;
}

bool takes_game(const CommandHelp& command) {
  return std::ranges::count(command.options, "GAME", &Option::name) > 0;
}

std::string bash_completion(Helps commands) {
  std::string cases;
  for (const CommandHelp& command : commands) {
    std::string names = "--help";
    std::string values;
    for (const Option& option : command.options) {
      if (option.named()) names += " " + option.name;
      if (option.named() && !option.type.empty()) {
        values += fmt::format(" [{}]='{}'", option.name, choices_of(option));
      }
    }
    const auto next = below(commands, command.name == "help" ? "" : command.name);
    cases +=
        fmt::format("  '{}') options='{}' first='{}' values=({}) ;;\n", command.name, names,
                    takes_game(command) ? kGames : fmt::format("{}", fmt::join(next, " ")), values);
  }
  return fmt::format(R"(# Completion for firstmove.
_firstmove() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} last=${{COMP_WORDS[COMP_CWORD - 1]}}
  local command='' used=0 options='' first='' words=''
  local -A values=()
  if ((COMP_CWORD > 1)); then command=${{COMP_WORDS[1]}} used=1; fi
  if [[ $command == db ]] && ((COMP_CWORD > 2)); then command="db ${{COMP_WORDS[2]}}" used=2; fi
  case $command in
{}  esac
  if [[ $last == --* && ${{values[$last]+given}} ]]; then
    words=${{values[$last]}}
  elif [[ $word == -* ]]; then
    words=$options
  elif ((COMP_CWORD == used + 1)); then
    words=$first
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _firstmove firstmove
)",
                     cases);
}

/// In single quotes, and without what zsh reads as the syntax of a description.
std::string described(std::string text) {
  std::erase_if(text,
                [](char c) { return std::string_view("'[]\\").find(c) != std::string::npos; });
  std::ranges::replace(text, '\n', ' ');
  return text;
}

std::string zsh_completion(Helps commands) {
  std::string cases;
  for (const CommandHelp& command : commands) {
    const auto next = below(commands, command.name == "help" ? "" : command.name);
    cases += fmt::format("'{}') _arguments '--help[Show the options]'", command.name);
    for (const Option& option : command.options) {
      if (!option.named()) continue;
      const std::string choices = choices_of(option);
      const std::string value = choices.empty() ? ":value:_files" : ":value:(" + choices + ")";
      cases += fmt::format(" \\\n  '{}[{}]{}'", option.name, described(option.help),
                           option.type.empty() ? "" : value);
    }
    if (takes_game(command)) cases += fmt::format(" \\\n  '1:game:{{compadd {}; _files}}'", kGames);
    if (!next.empty()) cases += fmt::format(" \\\n  '1:command:({})'", fmt::join(next, " "));
    cases += " '*:file:_files' ;;\n";
  }
  return fmt::format(R"(#compdef firstmove
local command=''
if ((CURRENT > 2)); then command=$words[2]; shift words; ((CURRENT--)); fi
if [[ $command == db ]] && ((CURRENT > 2)); then command="db $words[2]"; shift words; ((CURRENT--)); fi
case $command in
{}esac
)",
                     cases);
}

struct Help final : Command {
  std::vector<std::string> words;

  Help() : Command("help", "Help, the man page, or shell completion", kNoFormats) {
    options.list("TOPIC", "", "A command, man, bash or zsh", words);
  }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    const std::vector<CommandHelp> commands = describe_commands(all_commands());
    const std::string topic = fmt::format("{}", fmt::join(words, " "));
    const Output output = open_output();
    if (const auto found = std::ranges::find(commands, topic, &CommandHelp::name);
        found != commands.end()) {
      output.write(found->text);
    } else if (topic == "man") {
      output.write(man_page(commands));
    } else if (topic == "bash" || topic == "zsh") {
      output.write(topic == "bash" ? bash_completion(commands) : zsh_completion(commands));
    } else {
      throw InputError(fmt::format("there is no help on '{}' (choose from {}, man, bash, zsh)",
                                   topic, fmt::join(below(commands, ""), ", ")));
    }
    return ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> help_command() { return std::make_unique<Help>(); }

}  // namespace firstmove::cli
