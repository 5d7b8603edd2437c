// The tree along which workers pass gossip. When a worker leaves or joins, only a few others get
// new neighbours, so each loss costs a few messages however large the cluster is.
#pragma once

#include <cstddef>
#include <set>
#include <vector>

namespace firstmove::jobs {

class GossipTree {
 public:
  /// At first all the workers are in the tree.
  explicit GossipTree(int workers);

  /// Worker 0 never leaves.
  void remove(int worker);
  void add(int worker);

  /// The worker must be in the tree.
  [[nodiscard]] std::vector<int> neighbours_of(int worker) const;
  /// The workers whose neighbours may have changed since the last call.
  std::set<int> take_changed();

 private:
  [[nodiscard]] std::size_t place_of(int worker) const;
  void mark_around(int worker);

  /// In the order of a heap. Worker 0 comes last, and so is a leaf: its process runs the
  /// coordinator.
  std::vector<int> workers_;
  std::set<int> changed_;
};

}  // namespace firstmove::jobs
