// What a rank needs for its share of a tablebase: the task, its threads and the other ranks.
#pragma once

#include <cstddef>
#include <functional>

#include "solver/game.h"
#include "storage/facts/table_entry.h"
#include "workers/retrograde/exchange.h"
#include "workers/retrograde/progress.h"

namespace firstmove::workers {

/// Every rank runs the same steps in the same order, on its own share of the data.
class Team {
 public:
  Team(const Game& its_game, const RetroTask& its_task, Isa its_isa, int its_threads,
       Exchange& its_exchange);

  const Game& game;
  const RetroTask& task;
  const storage::TableEntry table;
  const Isa isa;
  const int threads;
  Exchange& exchange;
  Inbox& inbox;
  const std::shared_ptr<RetroGauge> gauge;

  /// Every rank gets the same topics, since each asks in the same order.
  Topic new_topic() { return ++last_topic_; }

  /// Calls `work` for each index below `count`, with the number of the thread that does it. Throws
  /// what it throws, and Cancelled.
  void in_parallel(std::size_t count,
                   const std::function<void(int thread, std::size_t index)>& work) const;

 private:
  Topic last_topic_ = kToStore;
};

}  // namespace firstmove::workers
