// Estimates what an outline's open leaves will cost, by having the workers solve a random sample.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "jobs/cluster/worker_pool.h"
#include "jobs/outline/outline.h"
#include "storage/runs/status.h"

namespace firstmove::jobs {

/// Questions share much of their proofs: n of them cost n to this power times one.
inline constexpr double kSharing = 0.85;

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
  /// In nodes, for one thread with ample memory, if no bet above the samples fails. Nothing, if the
  /// samples cannot tell.
  [[nodiscard]] std::optional<storage::Range> range() const;

 private:
  struct Running {
    int worker;
    /// The number of leaves that the sample's leaf stands for.
    double breadth;
  };

  WorkerPool& pool_;
  std::map<workers::TaskId, Running> running_;
  /// Their breadths count from the roots.
  std::vector<workers::SampleResult> results_;
  bool cancelled_ = false;
};

}  // namespace firstmove::jobs
