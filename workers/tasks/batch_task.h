// Solves the positions of a batch task on the calling thread.
#pragma once

#include <memory>

#include "solver/game.h"
#include "workers/protocol/messages.h"

namespace firstmove::workers {

/// `options` are those of the searcher's solver.
BatchResult run_batch(const Game& game, const std::unique_ptr<Searcher>& searcher,
                      const SolverOptions& options, BatchTask batch, StopToken stop,
                      GuidePtr guide);

}  // namespace firstmove::workers
