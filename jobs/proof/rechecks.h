// Picks a share of the results to be solved again, elsewhere and by the other engine.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "jobs/proof/budgets.h"
#include "jobs/proof/proof_node.h"

namespace firstmove::jobs {

struct Recheck {
  /// Folded.
  Fact claim;
  WorkerId prover = 0;
  workers::Job job;
};

class Rechecks {
 public:
  /// `share` is from 0 to 1.
  Rechecks(const Game& game, Budgets budgets, double share)
      : game_(game), budgets_(budgets), share_(share) {}

  /// The fact need not be folded.
  void consider(const Fact& fact, WorkerId prover);
  /// The oldest that another worker proved, or any if the worker is `alone`. Its job has no id.
  std::optional<Recheck> take(WorkerId worker, bool alone);

  [[nodiscard]] bool empty() const { return queue_.empty(); }
  void clear() { queue_.clear(); }

 private:
  const Game& game_;
  Budgets budgets_;
  double share_;
  /// Each result adds the share to this credit, and each recheck takes 1 from it.
  double credit_ = 0.5;
  std::uint64_t chosen_ = 0;
  std::deque<Recheck> queue_;
};

}  // namespace firstmove::jobs
