// Searches for compatible instances that solve every problem. This is like an exact cover of the
// cells, except that the compatibility table lets two rules share some pairs, and a problem may be
// solved twice.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/explainer.h"
#include "solver/games/connect4/allis/instances.h"

namespace firstmove::connect4::allis {

enum class Existence : std::uint8_t { none, gave_up, found };

/// A budget that several searches share, counted in instances tried.
class Budget {
 public:
  explicit Budget(Work nodes, StopToken stop = {}) : nodes_(nodes), stop_(stop) {}

  /// Spends a node, and returns whether one was left. A stop ends only a long search, so that a
  /// search which starts after a time limit still finds an easy set.
  bool spend();
  [[nodiscard]] Work spent() const { return spent_; }

 private:
  Work nodes_;
  Work spent_ = 0;
  StopToken stop_;
};

struct Cover {
  Existence existence = Existence::none;
  /// A minimal set: no instance can be left out.
  std::vector<Instance> instances{};
};

/// Earlier instances are preferred.
Cover find_cover(const Groups& groups, std::span<const Instance> instances,
                 const GroupSet& problems, bool needs_aftereven, Budget& budget);

}  // namespace firstmove::connect4::allis
