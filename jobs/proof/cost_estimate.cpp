// How a session has the workers solve an estimator's samples.
#include <algorithm>
#include <unordered_set>

#include "jobs/proof/session.h"

namespace firstmove::jobs {

std::optional<storage::Range> Session::estimate(std::span<const Position> positions,
                                                Precision precision) {
  begin_cost_estimate(positions, precision);
  while (!coordinator_.idle()) step(kPatience);
  const std::optional<storage::Range> range = cost_estimate_ ? cost_estimate_->range : std::nullopt;
  cost_estimate_.reset();
  return range;
}

void Session::begin_cost_estimate(std::span<const Position> positions, Precision precision) {
  std::vector<Position> open;
  std::unordered_set<Position> seen;
  for (const Position& position : positions) {
    if (known(position).bounds.settles(precision)) continue;
    // Where positions repeat, a line need not end, nor grow easier on the way.
    if (game_.open_ended(position) || game_.traits().repeats) return;
    if (seen.insert(game_.fold(position).position).second) open.push_back(position);
  }
  send_samples(cost_estimate_.emplace(CostEstimate{
      Estimator(game_, open, budgets_.sample), precision, coordinator_.spent(), progress_.nodes}));
}

void Session::send_samples(CostEstimate& cost) {
  for (Position& position : cost.estimator.samples()) {
    cost.batches.insert(
        coordinator_.submit_cold({std::move(position)}, cost.precision, budgets_.sample));
  }
  if (cost.batches.empty()) cost.range = cost.estimator.range();
}

bool Session::take_sample(const workers::BatchResult& result) {
  if (!cost_estimate_ || cost_estimate_->batches.erase(result.id) == 0) return false;
  CostEstimate& cost = *cost_estimate_;
  for (const auto& [fact, seconds] : result.solved) {
    const bool solved = fact.bounds.settles(cost.precision);
    cost.costs.push_back(solved ? std::min(fact.work, budgets_.sample - 1) : budgets_.sample);
    cost.nodes_before += fact.work;
  }
  if (cost.batches.empty() && !stopped_) {
    cost.estimator.take(std::exchange(cost.costs, {}));
    send_samples(cost);
  }
  return true;
}

std::optional<storage::Range> Session::nodes_left() const {
  if (!cost_estimate_ || !cost_estimate_->range) return std::nullopt;
  const auto spent =
      static_cast<double>(cost_estimate_->spent + progress_.nodes - cost_estimate_->nodes_before);
  // A search that has outlasted its estimate may well go on as long again.
  return storage::Range{std::max(0.0, cost_estimate_->range->least - spent),
                        std::max(spent, cost_estimate_->range->most - spent)};
}

}  // namespace firstmove::jobs
