// Exchanges table entries and search marks with other workers. Gossip does for separate
// transposition tables what a shared table does for threads: a transposition is proven once, and
// two searches avoid the same positions.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "workers/protocol/messages.h"

namespace firstmove::workers {

/// Any thread may use it.
class Gossip {
 public:
  void hear(GossipBatch gossip_batch);
  [[nodiscard]] bool has_news() const;

  /// Passes the updates that have arrived to a searcher's solver. Returns the number of updates and
  /// of the words of their entries.
  std::size_t teach(Searcher& searcher);

  /// The batch to send, or nothing if the update has no news.
  std::optional<GossipBatch> tell(const GossipUpdate& update);

 private:
  struct ThreadMarks {
    TaskId job = 0;
    std::vector<Mark> marks;
  };

  mutable std::mutex mutex_;
  std::deque<GossipBatch::Piece> heard_;
  /// Where this worker's threads are searching, by thread, and where others are, by worker and
  /// thread.
  std::map<int, ThreadMarks> own_;
  std::map<std::pair<int, int>, std::vector<Mark>> others_;
  /// `own_` again, by mark.
  std::unordered_multimap<Mark, TaskId> jobs_at_;
};

}  // namespace firstmove::workers
