// Sorts the turns of several stones, which are far too many to list, by result and by place.
#pragma once

#include <optional>
#include <vector>

#include "analysis/verdict.h"

namespace firstmove::analysis {

/// Whether any of the verdict's moves has more than one stone.
bool has_long_turns(const Game& game, const Verdict& verdict);

/// The *usual* result is the one that most turns have. The verdict must have results.
class TurnSurvey {
 public:
  /// The turns with one result. Those closest to the stones on the board come first.
  struct Group {
    Winner winner;
    std::vector<Move> turns{};
  };

  TurnSurvey(const Game& game, const Verdict& verdict);

  /// The largest comes first.
  [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }
  [[nodiscard]] Winner usual() const { return groups_.front().winner; }
  /// Whether some turn stands for its symmetric images too.
  [[nodiscard]] bool folded() const;

  /// For each place: how many turns with a stone there have an unusual result.
  [[nodiscard]] std::vector<int> unusual_turns() const;
  /// The nearer stone of each unusual pair, nearest first. Of symmetric places, one is given.
  [[nodiscard]] Places nearer_stones() const;
  /// For each place: the result of the turn with one stone there and the other on `first`.
  [[nodiscard]] std::vector<std::optional<Winner>> second_stones(int first) const;

 private:
  struct Turn {
    MoveResult result;
    std::vector<Places> images;
    /// The sum of the remoteness of its stones.
    int remoteness = 0;
  };

  /// For each place: its squared distance from the nearest stone on the board.
  std::vector<int> remoteness_;
  std::vector<Turn> turns_;
  std::vector<Group> groups_;
};

}  // namespace firstmove::analysis
