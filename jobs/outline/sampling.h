// Has the workers solve a random sample of the lines below an outline's open leaves.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "jobs/cluster/worker_pool.h"
#include "jobs/outline/extrapolation.h"
#include "jobs/outline/outline.h"

namespace firstmove::jobs {

/// The samples wait behind whatever else the workers have been given.
class Sampling {
 public:
  /// Sends the samples, which take up to about `budget` in all.
  Sampling(WorkerPool& pool, const Outline& outline, Work budget, std::uint64_t seed);

  /// Takes any event, and heeds those that bear on its samples.
  void handle(const Event& event);
  void cancel();
  [[nodiscard]] bool done() const { return running_.empty(); }
  [[nodiscard]] int tasks_of(int worker) const;
  /// There is one for each threshold that the roots ask about, and none once it is cancelled.
  [[nodiscard]] std::vector<Stratum> strata() const;

 private:
  struct Running {
    int worker;
    /// That of its root.
    Score threshold;
    /// The number of that root's leaves that the sample's leaf stands for.
    double breadth;
  };

  WorkerPool& pool_;
  std::map<workers::TaskId, Running> running_;
  std::map<Score, Stratum> strata_;
  bool cancelled_ = false;
};

}  // namespace firstmove::jobs
