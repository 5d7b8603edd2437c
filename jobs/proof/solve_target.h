// How much must be known of a position's score.
#pragma once

#include <optional>

#include "solver/solve.h"

namespace firstmove::jobs {

/// A precision, or only whether the score reaches a threshold.
class SolveTarget {
 public:
  SolveTarget(Precision precision) : precision_(precision) {}
  explicit SolveTarget(Score threshold) : threshold_(threshold) {}

  [[nodiscard]] bool met_by(Interval bounds) const {
    return threshold_ ? bounds.settles(*threshold_) : bounds.settles(precision_);
  }

  /// The threshold to ask next, while the target is not met.
  [[nodiscard]] Score next(Interval bounds) const {
    return threshold_ ? *threshold_ : next_threshold(bounds);
  }

 private:
  Precision precision_ = Precision::value;
  std::optional<Score> threshold_;
};

}  // namespace firstmove::jobs
