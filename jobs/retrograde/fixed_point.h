// Solves a layer together with its turned twin, since each one's moves lead to the other. Pass n
// finds the positions that end in n plies, and what no pass decides is drawn.
//
// The layers stay on rank 0. The workers get the rows that have changed, and say which slots they
// decide.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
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

class FixedPoint {
 public:
  /// Gives the codes of a layer that a capture leads to.
  using Lower = std::function<std::string(const retrograde::Layer&)>;
  using Progress = std::function<void(Plies ply, std::size_t shards, std::size_t done)>;

  FixedPoint(const Material& material, WorkerPool& pool, StopToken stop)
      : material_(material), pool_(pool), stop_(stop) {}

  /// The one or two layers. Nothing, if it was stopped. Throws what a worker throws.
  std::vector<SolvedLayer> solve(retrograde::Force force, const Lower& lower,
                                 const Progress& progress);

 private:
  class Twin;
  struct Batch;

  bool run_pass(Plies ply, const std::vector<Batch>& batches, const Progress& progress);

  const Material& material_;
  WorkerPool& pool_;
  StopToken stop_;
  std::uint64_t stage_ = 0;
};

}  // namespace firstmove::jobs
