// A sample of a proof's cost, after Knuth's estimate of the size of a tree. It follows the engine's
// bet where a yes is expected, and elsewhere a move that is drawn by its guessed cost. Then it
// answers the questions of that line from the end upwards, with tables of its own.
#pragma once

#include "solver/game.h"
#include "workers/protocol/messages.h"

namespace firstmove::workers {

SampleResult run_sample(const Game& game, SolverOptions options, const SampleTask& task,
                        StopToken stop, const GuidePtr& guide);

}  // namespace firstmove::workers
