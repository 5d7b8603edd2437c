// Passes gossip batches from worker to worker along a tree, so that they cost the coordinator
// nothing.
#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "workers/protocol/messages.h"

namespace firstmove::jobs {

/// One worker's node in the gossip tree.
class Relay {
 public:
  /// Outgoing gossip is gathered for this long, to save messages.
  static constexpr double kPauseSeconds = 0.001;

  Relay(int worker, int workers);

  void set_neighbours(const std::vector<int>& neighbours) { neighbours_ = neighbours; }

  /// Queue the worker's own batch, or a neighbour's, for the other neighbours. `pass_on` removes
  /// the updates that it has seen before, which can circle while the tree is changing.
  void send(workers::GossipBatch gossip_batch);
  void pass_on(int neighbour, workers::GossipBatch& gossip_batch);

  [[nodiscard]] bool has_post() const { return !post_.empty(); }
  /// By neighbour.
  std::map<int, workers::GossipBatch> take_post();

 private:
  void address(int except, const workers::GossipBatch& gossip_batch);

  int worker_;
  std::vector<int> neighbours_;
  std::uint64_t serial_ = 0;
  /// The last serial from each origin.
  std::unordered_map<int, std::uint64_t> seen_;
  std::map<int, workers::GossipBatch> post_;
};

}  // namespace firstmove::jobs
