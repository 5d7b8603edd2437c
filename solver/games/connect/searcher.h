// Answers a question with the prover of wins, the full-width engines, or both in turn.
#pragma once

#include <cstdint>
#include <memory>

#include "solver/games/connect/full_search/knowledge.h"
#include "solver/games/connect/rules.h"
#include "solver/solver.h"

namespace firstmove::connect {

/// The chance that a full-width search ends, judged by the empty cells and the open roads.
enum class Prospect : std::uint8_t { fair, poor, hopeless };

Prospect prospect_of(const Board& board);

/// The rules must outlive the solver.
std::unique_ptr<Solver> make_solver(const Rules& rules, Knowledge knowledge,
                                    const SolverOptions& options);

}  // namespace firstmove::connect
