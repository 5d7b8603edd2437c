// Reads the command line into a command, and describes the commands for `help`.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/frame/command.h"

namespace firstmove::cli {

/// Fills in the command that the arguments name, and returns it. Returns null if it has printed the
/// help or the version. Throws InputError.
Command* parse_command_line(const Commands& commands, int argc, const char* const* argv);

/// "firstmove" and these arguments, quoted so that they could be typed again.
std::string command_line_of(std::span<const std::string> arguments);

struct CommandHelp {
  /// "solve", or "db stats".
  std::string name;
  std::string summary;
  /// As --help prints it.
  std::string text;
  std::vector<Option> options{};
};

/// The program itself comes first, with no name. `db` comes before its commands.
std::vector<CommandHelp> describe_commands(const Commands& commands);

}  // namespace firstmove::cli
