// Solves a position with a few yes-or-no questions. This is the whole solver as a library: no
// coordinator and no store.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "solver/game.h"

namespace firstmove {

/// The threshold to ask next about a score within `bounds`, which must not be exact.
Score next_threshold(Interval bounds);

/// Narrows `fact` until it has the precision, or the effort is spent, and adds to its work. Its
/// bounds must lie within the game's limits. With several searchers, each gets a thread.
void solve(std::span<const std::unique_ptr<Searcher>> searchers, Fact& fact, Precision precision,
           SearchLimits search_limits = {});

/// The same from nothing, on `threads` threads. With more than one, the solver should be shared.
Fact solve(const Game& game, Solver& solver, const Position& position, Precision precision,
           int threads = 1);

}  // namespace firstmove
