// The attacker's half of the prover. defender_node.cpp has the defender's.
#include "solver/games/connect/proof/prover.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "solver/games/connect/proof/attacks.h"
#include "solver/games/connect/proof/replay.h"
#include "solver/games/connect/proof/tuning.h"

namespace firstmove::connect {
namespace {

bool replay(Board& board, Side attacker, Side mover, int left, const WinningStrategy& strategy,
            Zone* zone) {
  Replay game(board, attacker);
  return mover == attacker ? game.attack(strategy, left, zone) : game.defend(strategy, left, zone);
}

/// A few turns that are possible here, from the likest precedent on. Two defences differ the more,
/// the nearer to the turn their different stones lie.
std::vector<Stones> likest_turns(const Board& board, Side attacker,
                                 const std::vector<Precedent>& precedents) {
  const Shape& shape = board.shape();
  const Cells& defender = board.stones(other(attacker));
  std::vector<std::pair<float, Stones>> rated;
  for (const auto& [turn, then] : std::views::reverse(precedents)) {
    if (!within(turn.cells(), board.empty())) continue;
    float difference = 0;
    for (const Cell cell : Each((then | defender) & ~(then & defender))) {
      for (const Cell stone : turn) {
        const int x = shape.column(cell) - shape.column(stone);
        const int y = shape.row(cell) - shape.row(stone);
        difference += 1.0F / static_cast<float>(2 + (x * x) + (y * y));
      }
    }
    rated.emplace_back(difference, turn);
  }
  std::ranges::stable_sort(rated, {}, &std::pair<float, Stones>::first);
  std::vector<Stones> turns;
  for (const auto& [difference, turn] : rated) {
    if (turns.size() == kPrecedentsTried) break;
    if (std::ranges::find(turns, turn) == turns.end()) turns.push_back(turn);
  }
  return turns;
}

/// The nodes of a threat search at a level, over kForcingNodes.
std::uint32_t forcing_units(int level) {
  return 1U << std::min<unsigned>(level / kLevelsPerDoubling, Setback::kDetailBits - 2);
}

}  // namespace

std::uint64_t Prover::key(Side mover, int left) const {
  return board_->hash() ^ salt_of(attacker_, mover, left);
}

bool Prover::is_busy(const Stones& stones, Side side) const {
  if (!shared_) return false;
  std::uint64_t hash = key(other(side), board_->shape().p);
  for (const Cell cell : stones) hash ^= board_->geometry().salt[cell][index(side)];
  return memory_.busy.contains(hash);
}

StrategyPtr Prover::force(Board& board, Side attacker, int left) {
  board_ = &board;
  attacker_ = attacker;
  Proof proof;
  const Work rest = meter_.limit - std::min(meter_.limit, meter_.nodes);
  return win_by_force(left, rest / 2, proof) ? proof.strategy : nullptr;
}

StrategyPtr Prover::prove(Board& board, Side attacker, Side mover, int left, int level) {
  board_ = &board;
  attacker_ = attacker;
  depth_ = 0;
  ++meter_.nodes;
  Proof proof;
  if (mover == attacker) {
    if (!attack(left, level, proof)) return nullptr;
  } else if (const auto known = memory_.proof(key(mover, left))) {
    proof = *known;
  } else {
    WinningStrategy strategy;
    if (!defend(left, level, strategy, proof.zone)) return nullptr;
    proof.strategy = std::make_shared<WinningStrategy>(std::move(strategy));
  }
  return replay(board, attacker, mover, left, *proof.strategy, nullptr) ? proof.strategy : nullptr;
}

void Prover::learn(Board& board, Side attacker, Side mover, int left, const StrategyPtr& strategy) {
  const std::uint64_t position = board.hash() ^ salt_of(attacker, mover, left);
  if (memory_.proof(position)) return;
  Proof proof{strategy, {}};
  if (replay(board, attacker, mover, left, *strategy, &proof.zone)) memory_.keep(position, proof);
}

void Prover::leave(std::uint64_t position, Setback setback, Work before) {
  if (meter_.spent()) {
    if (reporting()) news_.add_mark(position);
    return;
  }
  memory_.note(position, setback);
  // A high level's last slice may be short.
  if (reporting() && (meter_.nodes - before >= notable_ || setback.level >= kNotableLevel))
    news_.add_setback(position, setback);
}

bool Prover::recall(int left, Proof& proof) {
  const std::uint64_t position = key(attacker_, left);
  const auto known = memory_.proof(position);
  if (!known) return false;
  proof = {known->strategy, known->zone};
  if (!known->heard) return true;
  Replay game(*board_, attacker_);
  const bool won = game.attack(*proof.strategy, left, &proof.zone);
  meter_.nodes += game.steps() / 2;
  if (won) memory_.keep(position, proof);
  return won;
}

bool Prover::attack(int left, int level, Proof& proof) {
  if (recall(left, proof)) return true;
  const std::uint64_t position = key(attacker_, left);
  Setback setback = memory_.setback(position);
  if (setback.level >= level) return false;
  const Work before = meter_.nodes++;
  if (force_up_to(left, level, setback, proof)) return true;

  if (shared_) memory_.busy.add(position);
  const bool won = widen(left, setback, level, proof);
  if (shared_) memory_.busy.remove(position);
  if (!won) {
    leave(position, {level, setback.detail}, before);
    return false;
  }
  memory_.keep(position, proof);
  const Precedent precedent{proof.strategy->turn, board_->stones(other(attacker_))};
  memory_.keep_precedent(board_->hash(attacker_), precedent);
  if (reporting()) {
    news_.add_proof(board_->geometry(), position, proof.strategy);
    news_.add_precedent(board_->hash(attacker_), precedent);
  }
  const Work work = meter_.nodes - before;
  if (depth_ > 0 && null_moves_ == 0 && work >= costly_ &&
      Replay(*board_, attacker_).attack(*proof.strategy, left)) {
    listener_(*board_, {attacker_, proof.strategy}, work);
  }
  return true;
}

/// The threat search gets its level's nodes once, however often the search is cut short. The
/// setback's detail counts them in units of kForcingNodes, and as if each lower level had had its
/// own.
bool Prover::force_up_to(int left, int level, Setback& setback, Proof& proof) {
  const std::uint32_t units = forcing_units(level);
  const std::uint32_t had = std::max(setback.detail, units);
  const Work before = meter_.nodes;
  if (win_by_force(left, kForcingNodes * ((2 * units) - std::min(had, 2 * units)), proof))
    return true;
  if (had >= 2 * units) return false;
  const auto spent = static_cast<std::uint32_t>((meter_.nodes - before) / kForcingNodes);
  setback.detail = meter_.spent() ? had + spent : 2 * units;
  memory_.note(key(attacker_, left), setback);
  return false;
}

bool Prover::win_by_force(int left, Work budget, Proof& proof) {
  const std::uint64_t own = board_->hash(attacker_);
  const auto wins = [&](const StrategyPtr& strategy) {
    proof = {strategy, {}};
    Replay game(*board_, attacker_);
    const bool won = game.attack(*strategy, left, &proof.zone);
    meter_.nodes += game.steps() / 2;
    return won;
  };
  std::vector<StrategyPtr> lemmas;
  memory_.find_lemmas(own, board_->stones(other(attacker_)), lemmas);
  if (std::ranges::any_of(lemmas, wins)) return true;
  if (budget == 0) return false;
  const Work before = meter_.nodes;
  const StrategyPtr found =
      threat_search_.search(*board_, attacker_, left, budget, meter_).strategy;
  if (!found || !wins(found)) return false;
  memory_.keep_lemma(own, proof.zone.carrier, found);
  if (meter_.nodes - before >= notable_)
    news_.add_lemma(board_->geometry(), own, proof.zone.carrier, found);
  return true;
}

/// Each with its cost in levels as its rating. Turns that have won against other defences lead.
std::vector<RatedTurn> Prover::candidates(int left, int level) {
  const Threats against(*board_, other(attacker_));
  const int base = std::max(1, kQuietCost - against.count());
  std::vector<RatedTurn> turns;
  if (level < std::min(base, kPrecedentCost) || against.count() > left) return turns;
  for (const Stones& turn :
       likest_turns(*board_, attacker_, memory_.precedents(board_->hash(attacker_)))) {
    if (turn.size() <= left && against.stopped_by(turn)) {
      turns.push_back({turn, std::min(base, kPrecedentCost) + rank_cost(turns.size())});
    }
  }
  if (level < base) return turns;
  int most = 1;
  while (most < kMostAttacks && base + rank_cost(most) <= level) most = (2 * most) + 1;
  meter_.nodes += kRatingNodes;
  std::size_t rank = 0;
  for (const RatedTurn& turn : best_attacks(*board_, attacker_, left, most)) {
    turns.push_back({turn.stones, base + rank_cost(rank++)});
  }
  return turns;
}

bool Prover::widen(int left, Setback setback, int to, Proof& proof) {
  if (depth_ + 1 == static_cast<int>(killers_.size())) return false;
  const std::vector<RatedTurn> turns = candidates(left, to);
  for (int level = setback.level + 1; level <= to; ++level) {
    std::vector<RatedTurn> put_off;
    for (const auto& [turn, cost] : turns) {
      if (cost > level) continue;
      if (is_busy(turn, attacker_)) {
        put_off.push_back({turn, cost});
      } else if (try_turn(turn, level - cost, proof)) {
        return true;
      }
      if (meter_.spent()) return false;
    }
    for (const auto& [turn, cost] : put_off) {
      if (try_turn(turn, level - cost, proof)) return true;
    }
    if (meter_.spent()) return false;
    memory_.note(key(attacker_, left), {level, setback.detail});
  }
  return false;
}

bool Prover::try_turn(const Stones& turn, int level, Proof& proof) {
  const Trial trial(*board_, attacker_, turn);
  WinningStrategy strategy{.turn = turn};
  proof.zone = {.carrier = turn.cells()};
  ++depth_;
  const bool won = defend(board_->shape().p, level, strategy, proof.zone);
  --depth_;
  if (won) proof.strategy = std::make_shared<WinningStrategy>(std::move(strategy));
  return won;
}

}  // namespace firstmove::connect
