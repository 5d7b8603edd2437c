// The defender's half of the prover: every reply must be beaten, or lie outside a zone.
#include <algorithm>
#include <memory>
#include <utility>

#include "solver/games/connect/proof/attacks.h"
#include "solver/games/connect/proof/prover.h"
#include "solver/games/connect/proof/replay.h"
#include "solver/games/connect/proof/tuning.h"

namespace firstmove::connect {

struct Prover::DefenderNode {
  int left;
  int level;
  Threats::Blocks blocks;
  WinningStrategy& strategy;
  /// For each case.
  std::vector<Zone> zones{};
  /// Made only once the first few replies have fallen, as most attacks fail before.
  std::unique_ptr<OpenReplies> open{};
  Stones obstacle{};

  /// Makes `open` from those of the replies that no case covers yet.
  OpenReplies& list(const OpenReplies& replies) {
    open = std::make_unique<OpenReplies>(replies);
    for (std::size_t at = 0; at < zones.size(); ++at)
      open->strike(strategy.cases[at].reply, zones[at]);
    return *open;
  }

  void add(const Stones& reply, const StrategyPtr& then, const Zone& zone) {
    strategy.cases.push_back({reply, then});
    zones.push_back(zone);
    if (open != nullptr) open->strike(reply, zone);
  }

  [[nodiscard]] bool stops_threats(const Stones& reply) const {
    return std::ranges::any_of(blocks, [&](const Stones& block) { return block.within(reply); });
  }
};

bool Prover::defend(int left, int level, WinningStrategy& strategy, Zone& zone) {
  const Side defender = other(attacker_);
  const std::uint64_t position = key(defender, left);
  const Setback setback = memory_.setback(position);
  if (setback.level >= level) return false;
  const Work before = meter_.nodes++;
  // With no cases, this succeeds if the threats are too many. It starts the zone in any case.
  if (Replay(*board_, attacker_).defend(strategy, left, &zone)) return true;
  DefenderNode node{left, level, Threats(*board_, attacker_).blocks(left), strategy};
  if (const auto headway = memory_.headway(position)) {
    strategy.cases = headway->cases;
    node.zones = headway->zones;
  }
  const std::size_t known = strategy.cases.size();

  if (shared_) memory_.busy.add(position);
  const auto beaten = [&](const Stones& reply) {
    const bool possible = !reply.empty() && reply.size() <= left && node.stops_threats(reply) &&
                          within(reply.cells(), board_->empty());
    return !possible || beat(node, reply);
  };
  // The replies that are likeliest to hold come first: the one that did before, then the least
  // blocks, which stand for the most replies, and then one that held against a sibling.
  const auto least_beaten = [&](const Stones& block) {
    return block.size() > node.blocks[0].size() || beat(node, block);
  };
  const bool won =
      !board_->any_open(defender, left) && beaten(Stones(static_cast<Move>(setback.detail))) &&
      std::ranges::all_of(node.blocks, least_beaten) && beaten(killers_[depth_]) && beat_all(node);
  if (shared_) memory_.busy.remove(position);

  if (!won) {
    // The next level, or the next slice, need not beat these replies again.
    if (strategy.cases.size() > known && (node.open != nullptr || meter_.spent()))
      memory_.keep(position, Headway{std::move(strategy.cases), std::move(node.zones)});
    leave(position, {level, static_cast<std::uint32_t>(node.obstacle.move())}, before);
    if (!meter_.spent() && node.obstacle.size() == left) killers_[depth_] = node.obstacle;
    return false;
  }
  const Roads open = board_->open(defender, board_->shape().k);
  for (std::size_t at = 0; at < strategy.cases.size(); ++at) {
    zone.add_case(node.zones[at], left - strategy.cases[at].reply.size(), open);
  }
  return true;
}

bool Prover::beat_all(DefenderNode& node) {
  if (node.blocks[0].size() == node.left) return true;
  if (stones_to_place(*board_, node.left + 1) <= node.left) return false;
  const std::array<int, kMaxCells> worth = defensive_worth(*board_, attacker_);
  meter_.nodes += kRatingNodes;
  // The first pass skips the replies that another thread is busy with. The second lists the replies
  // afresh, so that each skipped one gets its case like any other.
  for (bool first = true, skipped = true; std::exchange(skipped, false); first = false) {
    OpenReplies& open = node.list(OpenReplies(*board_, node.blocks, node.left));
    while (!open.empty()) {
      const Stones reply = open.strongest(worth);
      if (first && is_busy(reply, other(attacker_))) {
        open.strike(reply);
        skipped = true;
      } else if (!beat(node, reply)) {
        return false;
      }
    }
  }
  return true;
}

bool Prover::beat(DefenderNode& node, const Stones& reply) {
  const auto& cases = node.strategy.cases;
  if (node.open == nullptr && std::ranges::find(cases, reply, &Case::reply) != cases.end()) {
    return true;
  }
  Proof proof;
  {
    const Trial trial(*board_, other(attacker_), reply);
    // A defender who passes must lose quickly, or the attack is no threat.
    const int level = reply.empty() ? std::max(0, node.level - kNullCost) : node.level;
    const int short_reply = reply.size() < node.left ? 1 : 0;
    null_moves_ += short_reply;
    const bool won = !meter_.spent() && attack(board_->shape().p, level, proof);
    null_moves_ -= short_reply;
    if (!won) {
      node.obstacle = reply;
      return false;
    }
  }
  if (node.open != nullptr) generalise(node, reply, proof.strategy);
  if (node.open == nullptr || node.open->has(reply)) node.add(reply, proof.strategy, proof.zone);
  return true;
}

/// A strategy that beats a reply usually also wins without some of its stones. Its zone there
/// strikes out all the other replies that do not touch it.
void Prover::generalise(DefenderNode& node, const Stones& reply, const StrategyPtr& strategy) {
  ShortList<Stones, 3> parts;
  parts.add({});
  for (int at = 0; reply.size() == 2 && at < 2; ++at) parts.add({reply[at]});
  for (const Stones& part : parts) {
    if (!node.stops_threats(part) || !node.open->has(reply)) continue;
    Zone zone;
    Replay game(*board_, attacker_);
    const bool wins = game.after(part, *strategy, &zone);
    meter_.nodes += game.steps() / 2;
    if (!wins) continue;
    const bool covers = zone.survives(board_->geometry(), reply.cells() & ~part.cells());
    if (covers || (game.steps() > kSmallStrategy && !part.empty())) node.add(part, strategy, zone);
  }
}

WinningStrategy Prover::narrow(Board& board, Side attacker, int left, OpenReplies& replies) {
  board_ = &board;
  attacker_ = attacker;
  depth_ = 0;
  WinningStrategy strategy;
  DefenderNode node{left, 0, Threats(board, attacker).blocks(left), strategy};
  if (node.blocks.empty()) return strategy;
  for (const Stones& block : node.blocks) {
    if (block.size() < left) beat(node, block);
  }
  OpenReplies& untried = node.list(replies);
  // If even the least blocks resist, so will nearly every reply.
  if (strategy.cases.empty() && node.blocks[0].size() < left) return strategy;
  const std::array<int, kMaxCells> worth = defensive_worth(board, attacker);
  while (!untried.empty() && !meter_.spent()) {
    const Stones reply = untried.strongest(worth);
    if (!beat(node, reply)) untried.strike(reply);
  }
  // As everywhere, only a replay counts.
  for (const auto& [reply, then] : strategy.cases) {
    Zone zone;
    if (Replay(board, attacker).after(reply, *then, &zone)) replies.strike(reply, zone);
  }
  return strategy;
}

}  // namespace firstmove::connect
