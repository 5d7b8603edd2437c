// What a worker hears from the others, and tells them. It does for separate tables what a shared
// one does for threads: a transposition is proven once, and two searches keep out of each other's
// way.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "workers/protocol/messages.h"

namespace firstmove::workers {

/// Any thread may use it.
class Gossip {
 public:
  void hear(GossipBatch gossip_batch);
  [[nodiscard]] bool has_news() const;

  /// Passes all that was heard to a searcher's solver. Returns the number of pieces and facts.
  std::size_t teach(Searcher& searcher);

  /// Nothing, if they say nothing new.
  std::optional<GossipBatch> tell(const GossipUpdate& update);

 private:
  struct Whereabouts {
    TaskId job = 0;
    std::vector<Mark> marks;
  };

  mutable std::mutex mutex_;
  std::deque<GossipBatch::Piece> heard_;
  /// By thread, and by worker and thread.
  std::map<int, Whereabouts> own_;
  std::map<std::pair<int, int>, std::vector<Mark>> others_;
};

}  // namespace firstmove::workers
