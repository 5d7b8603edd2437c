#include "analysis/forecaster.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace firstmove::analysis {
namespace {

/// The look-ahead for one position, and for all those of one call, in the game's seconds.
constexpr double kForOne = 0.5;
constexpr double kForAll = 3;
/// The table stays empty, but the room for the look-ahead goes by its size.
constexpr std::size_t kMemory = 64 * kMebibyte;
/// Even the least look-ahead takes some time, and a position may have 60,000 moves.
constexpr std::chrono::seconds kLongestCall{10};

std::size_t unknowns_in(const Verdict& verdict) {
  return (verdict.winner == Winner::unknown ? 1 : 0) +
         std::ranges::count(verdict.results, Winner::unknown, &MoveResult::winner);
}

}  // namespace

Forecaster::Forecaster(const Game& game, ForecastOptions options)
    : game_(game), options_(std::move(options)) {}

void Forecaster::add_to(std::span<Verdict* const> verdicts, const GuidePtr& guide,
                        const Known& known) {
  std::size_t count = 0;
  for (const Verdict* verdict : verdicts) count += unknowns_in(*verdict);
  if (count == 0 || !can_guess(guide)) return;
  if (!searcher_) {
    solver_ = game_.make_solver({.engine = parse_engine(options_.engine),
                                 .memory = kMemory,
                                 .isa = parse_isa(options_.isa)});
    searcher_ = solver_->make_searcher();
  }
  if (!options_.stop.interrupted()) deadline_ = {};
  deadline_ = deadline_.until(StopToken::Clock::now() + kLongestCall);
  const double seconds = options_.effort * std::min(kForOne, kForAll / static_cast<double>(count)) /
                         static_cast<double>(++calls_);
  const auto budget = static_cast<Work>(seconds * static_cast<double>(game_.work_per_second()));
  const SearchLimits limits{.budget = std::max<Work>(1, budget), .stop = deadline_, .guide = guide};
  for (Verdict* verdict : verdicts) add_to(*verdict, limits, known);
}

void Forecaster::add_to(Verdict& verdict, const SearchLimits& limits, const Known& known) {
  const auto guess = [&](const Fact& fact) -> std::optional<Forecast> {
    if (deadline_.requested()) {
      say_once("there was not time to forecast all that is unknown");
      return std::nullopt;
    }
    std::optional<Forecast> found = forecast(game_, *searcher_, fact, limits);
    if (!found) say_once(fmt::format("this search of {} cannot forecast", game_.title()));
    return found;
  };
  const Position& position = verdict.line.position;
  if (verdict.winner == Winner::unknown)
    verdict.forecast = guess({position, verdict.bounds, verdict.holding});
  for (std::size_t at = 0; at < verdict.results.size(); ++at) {
    const MoveResult& result = verdict.results[at];
    if (result.winner != Winner::unknown) continue;
    Fact child = known(game_.play(position, result.move));
    if (game_.finished(child.position)) continue;
    // No move scores more than its position.
    const Turn turn = turn_between(game_, position, child.position);
    child.bounds = intersect(child.bounds, across(turn, Interval{.hi = verdict.bounds.hi}));
    const std::optional<Forecast> found = guess(child);
    if (!found) continue;
    verdict.move_forecasts.resize(verdict.results.size());
    verdict.move_forecasts[at] = found;
  }
}

bool Forecaster::can_guess(const GuidePtr& guide) {
  if (guide) return true;
  say_once("no forecast: " +
           (game_.guide_model() ? options_.no_guide : "there are no guides for " + game_.title()));
  return false;
}

void Forecaster::say_once(const std::string& sentence) {
  if (options_.remark && !std::exchange(said_, true)) options_.remark(sentence);
}

}  // namespace firstmove::analysis
