// Turns solved samples of an outline into a range for the cost of all that is left.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solver/game.h"
#include "storage/runs/status.h"
#include "workers/protocol/messages.h"

namespace firstmove::jobs {

/// Unrelated questions share some of their proofs: n of them cost n to this power times one.
inline constexpr double kSharing = 0.85;

/// How the samples of one kind of search bear on its cost. They were fitted to 88 seeded questions
/// of 2 to 60 seconds. bench/estimates.py checks them on others.
struct Calibration {
  /// A position that stands for n of a proof's counts as n to this power times its own cost.
  double sharing;
  /// The samples are averaged in this power, since the plain mean would hang on the largest.
  double damping;
  /// Where the bets on the samples' lines fail, so will those above them. If all fail, the cost is
  /// this many times greater.
  double failure;
  /// The true cost over that average, nine times in ten.
  storage::Range spread;

  static Calibration of(const Game& game);
};

/// The solved lines below some roots of an outline that are alike.
struct Stratum {
  double roots = 0;
  /// Their breadths count from a root.
  std::vector<workers::SampleResult> samples{};
};

/// In nodes, for one thread with ample memory and the samples' guide. Nothing, if the samples
/// cannot tell.
std::optional<storage::Range> extrapolate(std::span<const Stratum> strata,
                                          const Calibration& calibration);

/// What those nodes come to, if a guide goes on learning once a search has taken `start` of them.
/// `guided` says whether the samples had a guide.
storage::Range with_training(storage::Range nodes, double start, bool guided);

}  // namespace firstmove::jobs
