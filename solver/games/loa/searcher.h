// The solver of Lines of Action. Its winning move is always a quickest one, so that a side which
// follows the stored moves of any number of searches cannot go round in a circle.
#pragma once

#include <memory>

#include "solver/games/loa/rules.h"

namespace firstmove::loa {

/// The rules must outlive the solver. `options.engine` has no effect.
std::unique_ptr<Solver> make_solver(const Rules& rules, const SolverOptions& options);

}  // namespace firstmove::loa
