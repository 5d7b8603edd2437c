// Passes gossip batches from worker to worker along a tree, so that they cost the coordinator
// nothing.
#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "workers/protocol/messages.h"

namespace firstmove::jobs {

/// One worker's part in that.
class Relay {
 public:
  /// What is to be passed on is gathered for so long, to save messages.
  static constexpr double kPauseSeconds = 0.001;

  Relay(int worker, int workers);

  void set_neighbours(const std::vector<int>& neighbours) { neighbours_ = neighbours; }

  /// Takes in the worker's own gossip batch, or a neighbour's. From that it removes what it has had
  /// before, which may go round while the workers differ about the tree.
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
