// Turns a command's records, links and drawn boards into a game and its moves. These functions
// throw InputError.
#pragma once

#include <string>
#include <vector>

#include "cli/frame/command.h"
#include "cli/inputs/batch_input.h"

namespace firstmove::cli {

/// Replaces the command's one position by a game and plain moves. The game must be the result of
/// `Command::definition_of`, here and in `games_given`.
void make_plain(PositionOptions& options, const Command& command);

struct GivenGames {
  /// A name for `make_game`. An item from a record may have a game of its own.
  std::string game;
  /// Their line numbers are zero unless they come from a file.
  std::vector<input::PositionRow> items;
};

/// For a command that takes any number of games.
GivenGames games_given(const PositionOptions& options, io::CommandFiles* files);

}  // namespace firstmove::cli
