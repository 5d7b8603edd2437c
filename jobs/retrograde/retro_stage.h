// Hands out the shards of one layer to the workers, and gathers them.
#pragma once

#include <cstddef>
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
  /// `held` is whether it goes to its holder.
  std::function<workers::Shard(retrograde::Stones key, bool held)> order;
  std::function<void(retrograde::Stones key, const workers::ShardResult&)> on_result;
  StopToken stop;
};

/// A worker takes the shards that it holds, then those that nobody does, and then the smallest of
/// the others'. It brings `holders` up to date, and returns false if it was stopped. Throws what a
/// worker does.
bool run_stage(WorkerPool& pool, const Stage& stage, Holders& holders);

}  // namespace firstmove::jobs
