#include "jobs/proof/rechecks.h"

#include <algorithm>
#include <utility>

namespace firstmove::jobs {

void Rechecks::consider(const Fact& fact, WorkerId prover) {
  // A recheck has no known facts and a weaker engine, so it gets this many times the work.
  constexpr Work kAllowance = 32;
  // Larger results rest on these, and would hold up the run.
  if (share_ == 0 || fact.work > 2 * budgets_.longest) return;
  const Interval limits = game_.limits(fact.position);
  const bool has_lo = fact.bounds.lo > limits.lo;
  const bool has_hi = fact.bounds.hi < limits.hi;
  if (!has_lo && !has_hi) return;
  credit_ += share_;
  if (credit_ < 1) return;
  credit_ -= 1;

  Fact claim = folded(game_, fact);
  const bool of_lo = has_lo && (!has_hi || ++chosen_ % 2 == 0);
  workers::Job job{.question = {claim.position, of_lo ? fact.bounds.lo : fact.bounds.hi.above()},
                   .budget = kAllowance * std::max(fact.work, budgets_.costly),
                   .costly = kUnlimitedWork,
                   .recheck = true};
  queue_.push_back({std::move(claim), prover, std::move(job)});
}

std::optional<Recheck> Rechecks::take(WorkerId worker, bool alone) {
  const auto found = std::ranges::find_if(
      queue_, [&](const Recheck& recheck) { return alone || recheck.prover != worker; });
  if (found == queue_.end()) return std::nullopt;
  Recheck recheck = std::move(*found);
  queue_.erase(found);
  return recheck;
}

}  // namespace firstmove::jobs
