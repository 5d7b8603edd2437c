// The claim that a part of a certificate makes about its positions.
#pragma once

#include <compare>

#include "solver/core/score.h"

namespace firstmove {

/// What a certificate proves: that `prover` wins, or at least does not lose.
struct ProofTarget {
  Side prover = Side::first;
  bool must_win = true;
  /// Only a win with a score above this counts, for either side. A slower one is as good as a draw.
  int margin = 0;

  /// The prover's score is at least this.
  [[nodiscard]] Score least() const { return Score{must_win ? 1 + margin : -margin}; }
  /// The threshold whose answer tells whether the target holds. The answer must be yes if the
  /// prover is to move, and no if its opponent is.
  [[nodiscard]] Score threshold(Side to_move) const {
    return child_threshold(to_move == prover ? Turn::stays : Turn::passes, least());
  }

  friend auto operator<=>(const ProofTarget&, const ProofTarget&) = default;
};

}  // namespace firstmove
