// Turns a command's records, links and drawn boards into a game and its moves. These functions
// throw InputError.
#pragma once

#include <string>
#include <vector>

#include "cli/frame/batch_input.h"
#include "cli/frame/options.h"

namespace firstmove::cli {

/// Returns the options with their one position given as a game and plain moves.
Options with_position(Options options);

struct GivenGames {
  /// A name for `make_game`.
  std::string game;
  /// Their line numbers are zero unless they come from a file.
  std::vector<BatchItem> items;
};

/// For a command that takes any number of games.
GivenGames games_given(const Options& options);

/// Replaces each rule file, and each `rules:` digest that the store knows, by its definition for
/// `make_game`. Call this before `with_position` or `games_given`.
Options with_rules(Options options);

}  // namespace firstmove::cli
