// Turns records, links and drawn boards into a game and its moves. It throws InputError.
#pragma once

#include <string>
#include <vector>

#include "cli/frame/batch_input.h"
#include "cli/frame/options.h"

namespace firstmove::cli {

/// The same options, with the game and the moves of the one position that they give.
Options with_position(Options options);

struct GivenGames {
  /// A name for `make_game`.
  std::string game;
  /// Their numbers are zero, unless they are from a file.
  std::vector<BatchItem> items;
};

/// For a command that takes any number of games.
GivenGames games_given(const Options& options);

/// Puts a definition for `make_game` in place of each rule file, and of each name that the store
/// has the rules for. It comes before the two above. Throws InputError.
Options with_rules(Options options);

}  // namespace firstmove::cli
