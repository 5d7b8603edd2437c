// The amounts of work by which the coordinator plans, as fractions of a game's second.
#pragma once

#include <algorithm>

#include "solver/game.h"

namespace firstmove::jobs {

struct Budgets {
  /// A position that takes this much is stored. It is also a question's first budget.
  Work costly = 0;
  /// Budgets double up to this. It bounds what a kill loses, and how long an idle worker waits for
  /// a split. Starting again costs only the walk back down, since the worker keeps its table.
  Work longest = 0;
  /// A job gets one look-up in the store, to find its known facts, for each this much of its
  /// budget.
  Work per_lookup = 0;
  /// Positions that may never be solved take turns of about this much work. Each round's turns are
  /// kTurnGrowth times as long as those before.
  Work first_turn = 0;
  /// A stored strategy leaves out the positions that take no more than this from empty tables.
  Work instant = 0;
  /// With several workers, a search pauses to exchange gossip after at least this much work.
  Work slice = 0;
  /// A table entry is gossiped if it took this much work for each thread of the run. So the gossip
  /// that reaches a worker each second stays about the same, however large the run is.
  double notable_per_thread = 0;
  /// A leaf that has had this much work may be split for the outline's sake, with no worker to
  /// spare.
  Work outlined = kUnlimitedWork;
  static constexpr Work kTurnGrowth = 4;
  /// After each slice, a search must find its way down again.
  static constexpr Work kLeastSlice = 256;

  static Budgets of(const Game& game) {
    const Work second = game.work_per_second();
    return {.costly = std::max<Work>(1, second / 64),
            .longest = std::max<Work>(1, second / 4),
            .per_lookup = std::max<Work>(1, second / 2048),
            .first_turn = std::max<Work>(1, second / 8),
            .instant = std::max<Work>(1, second / 1024),
            .slice = std::max(kLeastSlice, second / 128),
            .notable_per_thread = static_cast<double>(second) / (1U << 19U),
            .outlined = 2 * second};
  }
};

}  // namespace firstmove::jobs
