// The score of a match between two players, by colour, and how sure it is.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <utility>

#include "solver/core/score.h"

namespace firstmove::analysis {

/// One player's results.
struct MatchRecord {
  std::size_t wins = 0;
  std::size_t draws = 0;
  std::size_t losses = 0;

  [[nodiscard]] std::size_t games() const { return wins + draws + losses; }
  /// From 0 to 1. A draw is half a win.
  [[nodiscard]] double score() const;
  /// Wilson's 95% interval for the score. Draws make it somewhat too wide.
  [[nodiscard]] std::pair<double, double> interval() const;
};

struct Match {
  std::array<std::string, 2> players;
  /// The results of the player named first, by the side that it played.
  std::array<MatchRecord, 2> records{};
  /// By player.
  std::array<double, 2> seconds{};
  std::array<std::size_t, 2> forfeits{};
  /// The turns that a perfect or erring player had to make without a proof.
  std::array<std::size_t, 2> guesses{};

  /// Counts a game in which the player named first had `side`. `thinking` is by side.
  void add(Side side, Winner winner, std::array<double, 2> thinking, bool forfeited);
  [[nodiscard]] MatchRecord total() const;
};

}  // namespace firstmove::analysis
