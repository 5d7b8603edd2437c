// How a session has the workers solve an estimator's samples.
#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "jobs/proof/session.h"

namespace firstmove::jobs {
namespace {

std::size_t stones_in(const Game& game, const Position& position) {
  const Diagram board = game.diagram(position).value_or(Diagram{});
  return std::ranges::count_if(board.places,
                               [](const auto& place) { return place.stone.has_value(); });
}

}  // namespace

std::optional<storage::Range> Session::estimate(std::span<const Position> positions,
                                                Precision precision) {
  begin_cost_estimate(positions, precision);
  while (!coordinator_.idle()) step(kPatience);
  const std::optional<storage::Range> range = cost_estimate_ ? cost_estimate_->range : std::nullopt;
  cost_estimate_.reset();
  return range;
}

// A few rows may cost more than all the others together, and a plain sample would miss them. So the
// rows that take an instant are solved, and the rest are sampled in groups: the few with the fewest
// stones, then eight times as many, and so on.
std::optional<storage::Range> Session::estimate_unrelated(std::span<const Position> positions,
                                                          Precision precision) {
  constexpr std::size_t kScreenedAtOnce = 512;
  constexpr std::size_t kMostFailures = 2048;
  constexpr std::size_t kGrowth = 8;
  // By their stones.
  std::vector<std::pair<std::size_t, Position>> open;
  double cheap = 0;
  for (std::size_t at = 0; at < positions.size() && !heed_stop(); at += kScreenedAtOnce) {
    std::vector<Position> part;
    for (const Position& position :
         positions.subspan(at, std::min(kScreenedAtOnce, positions.size() - at))) {
      if (!known(position).bounds.settles(precision)) part.push_back(position);
    }
    std::vector<Fact> facts(part.size());
    if (open.size() < kMostFailures) facts = try_each(part, precision, budgets_.instant, false);
    for (std::size_t row = 0; row < part.size(); ++row) {
      if (facts[row].bounds.settles(precision)) {
        cheap += static_cast<double>(facts[row].work + 1);
      } else {
        open.emplace_back(stones_in(game_, part[row]), std::move(part[row]));
      }
    }
  }
  std::ranges::stable_sort(open, {}, [](const auto& row) { return row.first; });

  storage::Range total{cheap / 2, cheap * 2};
  for (std::size_t at = 0, size = Estimator::kLines; at < open.size(); size *= kGrowth) {
    std::vector<Position> group;
    for (; at < open.size() && group.size() < size; ++at)
      group.push_back(std::move(open[at].second));
    const std::optional<storage::Range> range = estimate(group, precision);
    if (!range) return std::nullopt;
    total.least += range->least;
    // The estimator takes it that they share much of their work.
    total.most +=
        range->most * std::pow(static_cast<double>(group.size()), 1 - Estimator::kSharing);
  }
  return stopped_ ? std::nullopt : std::optional(total);
}

void Session::begin_cost_estimate(std::span<const Position> positions, Precision precision) {
  std::vector<Position> open;
  std::unordered_set<Position> seen;
  for (const Position& position : positions) {
    if (heed_stop()) return;
    if (known(position).bounds.settles(precision)) continue;
    // Where positions repeat, a line need not end, nor grow easier on the way.
    if (game_.open_ended(position) || game_.out_of_reach(position) || game_.traits().repeats)
      return;
    if (seen.insert(game_.fold(position).position).second) open.push_back(position);
  }
  send_samples(cost_estimate_.emplace(CostEstimate{
      Estimator(game_, open, budgets_.sample), precision, coordinator_.spent(), progress_.nodes}));
}

void Session::send_samples(CostEstimate& cost) {
  for (Position& position : cost.estimator.samples()) {
    cost.batches.insert(
        coordinator_.submit_all({std::move(position)}, cost.precision, budgets_.sample, true));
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
