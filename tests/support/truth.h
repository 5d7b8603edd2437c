// The true score of every position of a small game, by minimax over the game's rules.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <unordered_map>

#include "solver/game.h"

namespace firstmove::testing {

class Truth {
 public:
  explicit Truth(const Game& game) : game_(game) {}

  Score of(const Position& position) {
    if (game_.finished(position)) return game_.limits(position).lo;
    if (const auto known = scores_.find(position); known != scores_.end()) return known->second;
    Score best = kLowestScore;
    for (const Move move : game_.legal_moves(position)) best = std::max(best, of(position, move));
    return scores_[position] = best;
  }

  /// For the side that makes the move.
  Score of(const Position& position, Move move) {
    const Position child = game_.play(position, move);
    return across(turn_between(game_, position, child), of(child));
  }

  /// Whether the bounds hold, and the lower one is attained by the fact's move or by any move.
  ::testing::AssertionResult confirms(const Fact& fact) {
    const Score score = of(fact.position);
    if (score < fact.bounds.lo || score > fact.bounds.hi) {
      return ::testing::AssertionFailure()
             << game_.draw(fact.position) << "scores " << score.value() << ", not "
             << fact.bounds.lo.value() << " to " << fact.bounds.hi.value();
    }
    if (fact.move ? of(fact.position, *fact.move) < fact.bounds.lo
                  : fact.bounds.lo > game_.limits(fact.position).lo) {
      return ::testing::AssertionFailure()
             << game_.draw(fact.position) << "has no move that attains " << fact.bounds.lo.value();
    }
    return ::testing::AssertionSuccess();
  }

 private:
  const Game& game_;
  std::unordered_map<Position, Score> scores_;
};

}  // namespace firstmove::testing
