#include "solver/games/connect/proof/threat_search.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <limits>
#include <utility>

#include "solver/games/connect/proof/attacks.h"
#include "solver/games/connect/proof/replay.h"
#include "solver/games/connect/proof/tuning.h"

namespace firstmove::connect {
namespace {

constexpr std::size_t kFailures = std::size_t{1} << 16U;
constexpr std::size_t kEchoes = std::size_t{1} << 12U;
constexpr int kAnyDepth = std::numeric_limits<int>::max();

/// Most turns fail, and the sooner the better.
void put_strongest_first(const Board& board, Side attacker, Threats::Blocks& blocks) {
  int best = -1;
  for (Stones& block : blocks) {
    int worth = 0;
    for (const Cell cell : block) worth += defensive_worth(board, attacker, cell);
    if (worth > best) std::swap(block, *blocks.begin());
    best = std::max(best, worth);
  }
}

}  // namespace

ThreatSearch::ThreatSearch(FreeStone free) : free_(free), failures_(kFailures), echoes_(kEchoes) {}

ThreatSearch::Outcome ThreatSearch::search(Board& board, Side attacker, int left, Work budget,
                                           Meter& meter) {
  board_ = &board;
  attacker_ = attacker;
  meter_ = &meter;
  end_ = meter.nodes + std::min(budget, kUnlimitedWork - meter.nodes);
  stopped_ = false;
  for (int depth = kTurnDepth; !stopped_; depth += kTurnDepth) {
    cut_ = false;
    if (StrategyPtr strategy = attack(left, depth)) return {std::move(strategy)};
    if (!cut_) return {.exhausted = true};
  }
  return {};
}

StrategyPtr ThreatSearch::attack(int left, int depth) {
  if (board_->any_open(attacker_, left)) return won_;
  const std::uint64_t hash = board_->hash() + (std::uint64_t{2} * left) + index(attacker_);
  const auto check = static_cast<std::uint32_t>(hash >> 32U);
  Failure& failure = failures_[hash % kFailures];
  if (failure.check == check && failure.depth >= depth) {
    cut_ = cut_ || failure.depth != kAnyDepth;
    return nullptr;
  }
  stopped_ = stopped_ || meter_->nodes >= end_ || meter_->spent();
  if (stopped_) {
    cut_ = true;
    return nullptr;
  }
  ++meter_->nodes;

  const std::uint64_t own = board_->hash(attacker_);
  if (const Echo& echo = echoes_[own % kEchoes]; echo.hash == own && echo.strategy) {
    if (Replay(*board_, attacker_).attack(*echo.strategy, left)) return echo.strategy;
  }
  const bool cut_before = std::exchange(cut_, false);
  const std::size_t first = turns_.size();
  const Stones winning = forcing_.list(*board_, attacker_, left, free_, turns_);
  StrategyPtr strategy = winning.empty() ? try_turns(first, depth) : try_turn(winning, depth);
  turns_.resize(first);
  if (strategy) {
    echoes_[own % kEchoes] = {own, strategy};
  } else if (!stopped_) {
    failure = {check, cut_ ? depth : kAnyDepth};
  }
  cut_ = cut_ || cut_before;
  return strategy;
}

StrategyPtr ThreatSearch::try_turns(std::size_t first, int depth) {
  const std::size_t end = turns_.size();
  for (std::size_t at = first; at < end && !stopped_; ++at) {
    const int cost = kTurnDepth + rank_cost(at - first);
    if (cost > depth) {
      cut_ = true;
      break;
    }
    const auto next = turns_.begin() + static_cast<std::ptrdiff_t>(at);
    std::iter_swap(next, std::ranges::max_element(next, turns_.end(), {}, &RatedTurn::rating));
    if (StrategyPtr strategy = try_turn(Stones(next->stones), depth - cost)) return strategy;
  }
  return nullptr;
}

StrategyPtr ThreatSearch::try_turn(const Stones& turn, int depth) {
  const int p = board_->shape().p;
  const Side defender = other(attacker_);
  const Trial trial(*board_, attacker_, turn);
  Threats::Blocks blocks = Threats(*board_, attacker_).blocks(p);
  if (!blocks.empty() && blocks[0].size() < p) return nullptr;
  if (blocks.size() > 1) put_strongest_first(*board_, attacker_, blocks);
  WinningStrategy strategy{.turn = turn};
  for (const Stones& block : blocks) {
    StrategyPtr then;
    {
      const Trial reply(*board_, defender, block);
      then = attack(p, depth);
    }
    if (!then) return nullptr;
    // If the first answer also beats all the blocks together, the strategy needs no other.
    strategy.cases.push_back({block, std::move(then)});
    if (strategy.cases.size() == 1 && blocks.size() > 1) {
      strategy.all_blocks = true;
      strategy.all_blocks = Replay(*board_, attacker_).defend(strategy, p);
      if (strategy.all_blocks) break;
    }
  }
  // So it also fits where the blocks differ.
  if (blocks.size() == 1) strategy.all_blocks = true;
  if (strategy.all_blocks) strategy.cases.front().reply = {};
  return std::make_shared<WinningStrategy>(std::move(strategy));
}

}  // namespace firstmove::connect
