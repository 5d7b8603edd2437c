// The commands and their options, as help, a man page and shell completions show them.
#pragma once

#include <string>
#include <vector>

namespace firstmove::cli {

struct OptionHelp {
  /// "--plies", or "GAME".
  std::string name;
  /// "N", "first|second", or empty for a flag.
  std::string value;
  std::string help;
  bool required = false;

  [[nodiscard]] bool named() const { return name.starts_with("--"); }
};

struct CommandHelp {
  /// "solve", or "db stats".
  std::string name;
  std::string summary;
  std::vector<OptionHelp> options{};
  /// As --help prints it.
  std::string text{};
};

/// The program itself comes first, with no name. `db` comes before its commands.
std::vector<CommandHelp> describe_commands();

}  // namespace firstmove::cli
