// How a session has the workers solve an estimator's samples.
#include <algorithm>
#include <unordered_set>

#include "jobs/session.h"

namespace firstmove::jobs {

std::optional<storage::Range> Session::estimate(std::span<const Position> positions,
                                                Precision precision) {
  begin_forecast(positions, precision);
  while (!coordinator_.idle()) step(kPatience);
  const std::optional<storage::Range> range = forecast_ ? forecast_->range : std::nullopt;
  forecast_.reset();
  return range;
}

void Session::begin_forecast(std::span<const Position> positions, Precision precision) {
  std::vector<Position> open;
  std::unordered_set<Position> seen;
  for (const Position& position : positions) {
    if (known(position).bounds.settles(precision)) continue;
    // Where positions repeat, a line need not end, nor grow easier on the way.
    if (game_.open_ended(position) || game_.traits().repeats) return;
    if (seen.insert(game_.fold(position).position).second) open.push_back(position);
  }
  send_samples(forecast_.emplace(Forecast{Estimator(game_, open, budgets_.sample), precision,
                                          coordinator_.spent(), progress_.nodes}));
}

void Session::send_samples(Forecast& forecast) {
  for (Position& position : forecast.estimator.samples()) {
    forecast.sweeps.insert(
        coordinator_.submit_cold({std::move(position)}, forecast.precision, budgets_.sample));
  }
  if (forecast.sweeps.empty()) forecast.range = forecast.estimator.range();
}

bool Session::take_sample(const workers::SweepResult& result) {
  if (!forecast_ || forecast_->sweeps.erase(result.id) == 0) return false;
  Forecast& forecast = *forecast_;
  for (const auto& [fact, seconds] : result.swept) {
    const bool solved = fact.bounds.settles(forecast.precision);
    forecast.costs.push_back(solved ? std::min(fact.work, budgets_.sample - 1) : budgets_.sample);
    forecast.nodes_before += fact.work;
  }
  if (forecast.sweeps.empty() && !stopped_) {
    forecast.estimator.take(std::exchange(forecast.costs, {}));
    send_samples(forecast);
  }
  return true;
}

std::optional<storage::Range> Session::nodes_left() const {
  if (!forecast_ || !forecast_->range) return std::nullopt;
  const auto spent =
      static_cast<double>(forecast_->spent + progress_.nodes - forecast_->nodes_before);
  // A search that has outlasted its estimate may well go on as long again.
  return storage::Range{std::max(0.0, forecast_->range->least - spent),
                        std::max(spent, forecast_->range->most - spent)};
}

}  // namespace firstmove::jobs
