// Solves a position with a few yes-or-no questions. This is the whole solver as a library: no
// coordinator and no store.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "solver/game_rules.h"
#include "solver/solver.h"

namespace firstmove {

/// The threshold to ask next about a score within `bounds`, which must not be exact.
Score next_threshold(Interval bounds);

/// Narrows `fact` until it has the precision or the limits are reached, and adds the nodes to its
/// work. The fact's bounds must lie within the game's limits. Each searcher gets a thread.
void solve(std::span<const std::unique_ptr<Searcher>> searchers, Fact& fact, Precision precision,
           SearchLimits limits = {});

/// Solves a position from scratch. For more than one thread, make the solver with `shared` set.
Fact solve(const GameRules& game, Solver& solver, const Position& position, Precision precision,
           int threads = 1);

}  // namespace firstmove
