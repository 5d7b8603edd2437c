#include "jobs/outline/extrapolation.h"

#include <algorithm>
#include <cmath>

namespace firstmove::jobs {
namespace {

/// Where a sample stands for more positions than this, the range widens by a power of the excess.
constexpr double kFittedBreadth = 10'000;
constexpr double kWidening = 0.15;
/// Beyond this, small errors in the sharing would swamp the estimate.
constexpr double kMostBreadth = 1e6;
/// With a guide that keeps learning, a search takes this power of the nodes that it would need with
/// no guide, or with the guide as it is.
constexpr double kPowerOfNewGuide = 0.6;
constexpr double kPowerOfBetterGuide = 0.9;

/// The share of a line's two highest steps whose answers were not the expected ones.
double failures_of(const workers::SampleResult& sample) {
  const auto top = std::span(sample.steps).last(std::min<std::size_t>(2, sample.steps.size()));
  const auto failed = std::ranges::count(top, false, &workers::SampleResult::Step::as_expected);
  return static_cast<double>(failed) / static_cast<double>(top.size());
}

}  // namespace

Calibration Calibration::of(const Game& game) {
  if (game.usual_engine() == Engine::proof_number) return {0.8, 0.01, 20, {1.6, 26}};
  // The stones of a turn can be placed in any order, so far more lines meet again.
  const Position start = game.start();
  if (!game.finished(start) && game.wide(game.play(start, game.stubborn_move(start))))
    return {0.5, 0.01, 7, {6, 90}};
  return {0.8, 0.5, 1, {0.5, 20}};
}

std::optional<storage::Range> extrapolate(std::span<const Stratum> strata,
                                          const Calibration& calibration) {
  double guess = 0;
  double drawn = 0;
  double solved = 0;
  double breadths = 0;
  double failures = 0;
  for (const auto& [roots, samples] : strata) {
    double count = 0;
    double costs = 0;
    for (const workers::SampleResult& sample : samples) {
      if (sample.steps.empty()) continue;
      const workers::SampleResult::Step& top = sample.steps.back();
      ++count;
      costs += std::pow(std::pow(top.breadth, calibration.sharing) * static_cast<double>(top.cost),
                        calibration.damping);
      breadths += std::log(top.breadth);
      failures += failures_of(sample);
    }
    drawn += static_cast<double>(samples.size());
    solved += count;
    if (count > 0)
      guess += std::pow(roots, kSharing) * std::pow(costs / count, 1 / calibration.damping);
  }
  if (3 * solved <= 2 * drawn) return std::nullopt;
  const double breadth = std::exp(breadths / solved);
  if (!std::isfinite(breadth) || breadth > kMostBreadth) return std::nullopt;
  guess *= std::pow(calibration.failure, failures / solved);
  const double width = std::pow(std::max(1.0, breadth / kFittedBreadth), kWidening);
  return storage::Range{guess * calibration.spread.least / width,
                        guess * calibration.spread.most * width};
}

storage::Range with_training(storage::Range nodes, double start, bool guided) {
  const double power = guided ? kPowerOfBetterGuide : kPowerOfNewGuide;
  const auto trained = [&](double untrained) {
    return std::min(untrained, start * std::pow(untrained / start, power));
  };
  return {trained(nodes.least), trained(nodes.most)};
}

}  // namespace firstmove::jobs
