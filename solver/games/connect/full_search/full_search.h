// The engines, on whole turns and real positions. It hides that they move a stone at a time, and
// that they also search the blocking game.
#pragma once

#include <memory>

#include "solver/games/connect/full_search/knowledge.h"
#include "solver/games/connect/rules.h"
#include "solver/solver.h"

namespace firstmove::connect {

/// The faster one.
Engine engine_for(const Shape& shape);

/// The rules must outlive it.
std::unique_ptr<Solver> make_full_search_solver(const Rules& rules, Knowledge knowledge,
                                                const SolverOptions& options);

}  // namespace firstmove::connect
