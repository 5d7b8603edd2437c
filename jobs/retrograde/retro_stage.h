// Hands out the shards of one layer to the workers, and gathers them.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "jobs/cluster/worker_pool.h"

namespace firstmove::jobs {

/// Which worker holds each shard of the stage before.
using Holders = std::map<retrograde::Stones, int>;

struct Stage {
  /// The largest first, so that the last to end are small.
  std::vector<retrograde::Stones> keys;
  /// `held` is whether the shard goes to the worker that holds its input.
  std::function<workers::Shard(retrograde::Stones key, bool held)> order;
  std::function<void(retrograde::Stones key, const workers::ShardResult&)> on_result;
  StopToken stop;
};

/// A worker takes the shards that it holds, then shards that no worker holds, and then the smallest
/// shards of other workers. Updates `holders`, and returns false if it was stopped. Throws what a
/// worker throws.
bool run_stage(WorkerPool& pool, const Stage& stage, Holders& holders);

}  // namespace firstmove::jobs
