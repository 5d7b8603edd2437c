// Solves a layer together with its turned twin, since each one's moves lead to the other. Pass n
// finds the positions that end in n plies, and what no pass decides is drawn.
//
// The layers stay on rank 0. The workers get the rows that have changed, and say which slots they
// decide.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "jobs/cluster/worker_pool.h"
#include "solver/retrograde/layer.h"

namespace firstmove::jobs {

struct SolvedLayer {
  retrograde::Force force;
  /// By slot.
  std::string codes{};
  /// `first` is the side to move.
  retrograde::Counts counts{};
};

/// Gives the codes of a layer that a capture leads to.
using LowerCodes = std::function<std::string(const retrograde::Layer&)>;
using PassProgress = std::function<void(Plies ply, std::size_t shards, std::size_t done)>;

/// The one or two layers. Nothing, if it was stopped. Throws what a worker throws.
std::vector<SolvedLayer> solve_twins(const Material& material, retrograde::Force force,
                                     WorkerPool& pool, StopToken stop, const LowerCodes& lower,
                                     const PassProgress& progress);

}  // namespace firstmove::jobs
