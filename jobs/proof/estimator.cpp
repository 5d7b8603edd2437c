#include "jobs/proof/estimator.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace firstmove::jobs {
namespace {

/// The chance that a line takes the second move in the game's order, and not the first. Lines must
/// differ, but one with many mistakes is far easier than its start.
constexpr double kStray = 0.25;
/// The growth is fitted on the levels that cost at least this share of the most expensive.
constexpr double kFitted = 1.0 / 300;
/// A proof's hardest lines are harder than plausible ones, by about this much.
constexpr double kBias = 3;
/// The range reaches so many times the guess, and as far below. It widens by this power of the
/// factor by which the guess exceeds the samples. bench/cluster.py tests the outcome.
constexpr double kWidth = 10;
constexpr double kWidening = 0.2;
/// The same where the samples have reached the positions themselves.
constexpr double kWidthIfSolved = 4;
/// There is no estimate if the samples end more plies than this from the positions, or if the guess
/// exceeds them by more than this factor. Small errors in the growth would then swamp it.
constexpr double kWidestGap = 12;
constexpr double kMostGrowth = 1e6;
/// Nor is there if the logarithm of the cost grows by less than this for a ply, over a gap of some
/// plies. The lines were then far easier than the proof.
constexpr double kLeastGrowth = 0.3;

std::vector<Position> line_from(const Game& game, const Position& start, std::mt19937_64& random) {
  std::vector<Position> line{start};
  while (true) {
    // Where a win is out of the question, the moves that hold a draw go on.
    Expansion next = game.expand({line.back(), kSlowestWin}, 0, 2);
    if (next.moves.empty() && !next.move) next = game.expand({line.back(), kDraw}, 0, 2);
    if (next.moves.empty() || next.move) return line;
    const bool strays = static_cast<double>(random() % 1000) < 1000 * kStray;
    Position child = game.play(line.back(), strays ? next.moves.back() : next.moves.front());
    if (game.finished(child)) return line;
    line.push_back(std::move(child));
  }
}

}  // namespace

Estimator::Estimator(const Game& game, std::span<const Position> positions, Work budget)
    : positions_(positions.size()), budget_(budget) {
  if (positions.empty()) return;
  std::mt19937_64 random(positions_);
  for (std::size_t number = 0; number < kLines; ++number) {
    lines_.push_back(line_from(game, positions[number * positions_ / kLines], random));
    depth_ = std::max(depth_.value_or(0), lines_.back().size() - 1);
  }
}

std::vector<Position> Estimator::samples() const {
  std::vector<Position> samples;
  for (const std::vector<Position>& line : lines_) {
    if (!depth_ || *depth_ >= line.size()) continue;
    // Near the start the lines run together, and one position is solved only once.
    if (std::ranges::count(samples, line[*depth_]) == 0) samples.push_back(line[*depth_]);
  }
  return samples;
}

void Estimator::take(std::span<const Work> costs) {
  if (!depth_) return;
  // One that was not solved counts as so many budgets.
  constexpr double kUnsolved = 3;
  double logs = 0;
  double sum = 0;
  std::size_t unsolved = 0;
  for (const Work work : costs) {
    unsolved += work >= budget_ ? 1 : 0;
    const double cost = static_cast<double>(work + 1) * (work >= budget_ ? kUnsolved : 1);
    logs += std::log(cost);
    sum += cost;
  }
  const auto count = static_cast<double>(costs.size());
  const bool too_expensive = 3 * unsolved > costs.size();
  // A level that is too expensive still shows how steeply the cost rises.
  if (!levels_.empty() || unsolved == 0)
    levels_.push_back({static_cast<double>(*depth_), logs / count, std::log(sum / count)});
  cut_short_ = too_expensive || (*depth_ == 0 && unsolved > 0);
  if (too_expensive || *depth_ == 0) {
    depth_.reset();
  } else {
    depth_ = *depth_ - 1;
  }
}

std::optional<storage::Range> Estimator::range() const {
  if (positions_ == 0) return storage::Range{};
  if (levels_.empty()) return std::nullopt;
  const Level& top = levels_.back();
  // Least squares of the logarithm of the cost against the depth.
  constexpr double kFewestLevels = 4;
  double n = 0;
  double x = 0;
  double y = 0;
  double xx = 0;
  double xy = 0;
  for (std::size_t index = levels_.size(); index-- > 0;) {
    const Level& level = levels_[index];
    if (n >= kFewestLevels && level.mean < top.mean + std::log(kFitted)) break;
    const double cost = (level.mean + level.typical) / 2;
    n += 1;
    x += level.depth;
    y += cost;
    xx += level.depth * level.depth;
    xy += level.depth * cost;
  }
  if (n < 2 && top.depth > 0) return std::nullopt;
  const double growth = n < 2 ? 0 : std::max(0.0, ((x * y) - (n * xy)) / ((n * xx) - (x * x)));
  const double beyond = growth * top.depth;
  const bool flat = growth < kLeastGrowth && top.depth > kFewestLevels;
  if (top.depth > kWidestGap || beyond > std::log(kMostGrowth) || flat) return std::nullopt;
  const double guess =
      std::exp(top.mean + beyond) * std::pow(static_cast<double>(positions_), kSharing);
  if (!cut_short_) return storage::Range{guess / kWidthIfSolved, guess * kWidthIfSolved};
  const double width = kWidth * std::exp(kWidening * beyond);
  return storage::Range{kBias * guess / width, kBias * guess * width};
}

}  // namespace firstmove::jobs
