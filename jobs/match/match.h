// Spreads the games of a match over the workers' threads.
#pragma once

#include <cstdint>
#include <functional>

#include "jobs/cluster/worker_pool.h"

namespace firstmove::jobs {

struct MatchOptions {
  std::uint64_t games = 0;
  /// Makes a game from its number.
  std::function<workers::MatchGame(std::uint64_t)> match_game;
  /// Takes each game as it ends. The result's id is the game's number.
  std::function<void(workers::MatchGameResult)> on_result;
};

/// On a stop, the games under way are dropped. Throws what a worker throws.
void play_match(WorkerPool& pool, const MatchOptions& options, StopToken stop);

}  // namespace firstmove::jobs
