// Has the oracle prove, and so keep, a move for every position that a side can meet while it
// follows those moves, down to the positions that take only an instant.
#pragma once

#include <cstddef>
#include <vector>

#include "analysis/verdict.h"

namespace firstmove::analysis {

/// The distinct positions of one ply in which a side that follows its strategy is to move.
struct StrategyLayer {
  int ply = 0;
  /// Positions that take a search. Every reply to their move is followed up.
  std::size_t costly = 0;
  /// Positions that take only an instant, where the strategy ends.
  std::size_t instant = 0;
  std::size_t unknown = 0;
};

struct Strategy {
  Verdict root;
  /// The winner's, or in a drawn position both sides'.
  std::vector<StrategyLayer> layers{};

  [[nodiscard]] bool complete() const;
};

/// Only one ply's positions are held in memory.
Strategy fill_strategy(const Game& game, Oracle& oracle, const Line& root);

}  // namespace firstmove::analysis
