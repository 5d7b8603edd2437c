// Runs the engines on whole turns and real positions. It hides that the engines move one stone at a
// time, and that they also search the blocking game.
#pragma once

#include <memory>

#include "solver/games/connect/full_search/knowledge.h"
#include "solver/games/connect/rules.h"
#include "solver/solver.h"

namespace firstmove::connect {

/// The engine that is faster for this shape.
Engine engine_for(const Shape& shape);

GuideModel guide_model(const Rules& rules);

/// The rules must outlive the solver.
std::unique_ptr<Solver> make_full_search_solver(const Rules& rules, Knowledge knowledge,
                                                const SolverOptions& options);

}  // namespace firstmove::connect
