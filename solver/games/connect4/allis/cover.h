// The search for compatible instances that solve every problem. It is an exact cover in the cells,
// but for the pairs that the table lets two rules share, and may solve a problem twice.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/explainer.h"
#include "solver/games/connect4/allis/instances.h"

namespace firstmove::connect4::allis {

enum class Existence : std::uint8_t { none, gave_up, found };

/// What some searches may spend between them, in instances tried.
class Budget {
 public:
  explicit Budget(Work nodes, StopToken stop = {}) : nodes_(nodes), stop_(stop) {}

  /// Whether there was a node left. An interrupt ends only a search of some length, so that one
  /// which starts after a time limit still finds an easy set.
  bool spend();
  [[nodiscard]] Work spent() const { return spent_; }

 private:
  Work nodes_;
  Work spent_ = 0;
  StopToken stop_;
};

struct Cover {
  Existence existence = Existence::none;
  /// None of them can be left out.
  std::vector<Instance> instances{};
};

/// Earlier instances are preferred.
Cover find_cover(const Groups& groups, std::span<const Instance> instances,
                 const GroupSet& problems, bool needs_aftereven, Budget& budget);

}  // namespace firstmove::connect4::allis
