// Guesses what some positions will cost, from smaller problems below them.
//
// It plays plausible lines from the positions, and solves their ends with empty tables. Then it
// steps back along the lines until that gets too expensive, and carries the growth on to their
// start.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "solver/game.h"
#include "storage/runs/status.h"

namespace firstmove::jobs {

/// A state machine, as the solving is for the workers.
class Estimator {
 public:
  /// So many positions are sampled.
  static constexpr std::size_t kLines = 24;
  /// Positions that are solved together share much: n of them cost n to this power times one.
  static constexpr double kSharing = 0.8;

  /// No position may be finished or open-ended. A sample gets at most `budget`.
  Estimator(const Game& game, std::span<const Position> positions, Work budget);

  /// The positions to solve next. It is empty once the estimate is made.
  [[nodiscard]] std::vector<Position> samples() const;
  /// The work that each took, in any order. That of one which was not solved is the whole budget.
  void take(std::span<const Work> costs);

  /// In nodes, for one thread with ample memory. Nothing, if the samples cannot tell.
  [[nodiscard]] std::optional<storage::Range> range() const;

 private:
  struct Level {
    double depth;
    /// The mean of the logarithms of the costs, and the logarithm of their mean.
    double typical;
    double mean;
  };

  std::size_t positions_;
  Work budget_;
  std::vector<std::vector<Position>> lines_;
  /// How many plies below the positions the next samples lie.
  std::optional<std::size_t> depth_;
  std::vector<Level> levels_;
  /// Whether the last level had samples that were too expensive to solve.
  bool cut_short_ = false;
};

}  // namespace firstmove::jobs
