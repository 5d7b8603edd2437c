// Spreads the games of a match over the workers' threads.
#pragma once

#include <cstdint>
#include <functional>

#include "jobs/cluster/worker_pool.h"

namespace firstmove::jobs {

struct MatchOptions {
  std::uint64_t games = 0;
  /// Makes a game from its number, which is also its id.
  std::function<workers::MatchGame(std::uint64_t)> match_game;
  /// Takes each game as it ends.
  std::function<void(workers::MatchGameResult)> on_result;
};

/// Once `stop` is set, the games under way are
/// dropped. Throws what a worker does.
void play_match(WorkerPool& pool, const MatchOptions& options, StopToken stop);

}  // namespace firstmove::jobs
