#include "solver/games/connect/proof/follow.h"

#include <algorithm>

#include "solver/games/connect/proof/replay.h"

namespace firstmove::connect {
namespace {

/// The strategy is played on an imagined board, which has only the stones that the strategy speaks
/// of. The real one may have more of the attacker's, and differ in the defender's. Of those, the
/// ones that the imagined board lacks are what the zone must survive.
class Follower {
 public:
  Follower(const Rules& rules, const State& from, const Witness& witness)
      : rules_(rules),
        real_(from),
        imagined_(rules.geometry(), from.stones),
        attacker_(witness.attacker),
        strategy_(witness.strategy.get()),
        left_(from.left) {}

  /// Returns false if the strategy no longer applies.
  bool place(Cell cell) {
    const Side side = real_.mover;
    real_ = rules_.place(real_, cell);
    if (real_.over()) return false;
    if (real_.mover == side) return true;
    const bool holds = side == attacker_ ? take_turn() : take_reply();
    left_ = rules_.shape().p;
    return holds;
  }

  [[nodiscard]] std::optional<Fact> fact() {
    Fact fact{.position = rules_.encode(real_), .bounds = {kLoss, kLoss}};
    if (real_.mover != attacker_) {
      if (!defender_loses()) return std::nullopt;
      return fact;
    }
    const Stones turn = turn_of(rules_, real_, *strategy_);
    Follower next = *this;
    const bool wins = rules_.play(real_, turn).winner ||
                      (std::ranges::all_of(turn, [&](Cell cell) { return next.place(cell); }) &&
                       next.defender_loses());
    if (!wins) return std::nullopt;
    fact.bounds = {kWin, kWin};
    fact.move = turn.move();
    return fact;
  }

 private:
  [[nodiscard]] Cells extra() const {
    return real_.stones[index(other(attacker_))] & ~imagined_.stones(other(attacker_));
  }

  bool take_turn() {
    if (!within(strategy_->turn.cells(), real_.stones[index(attacker_)])) return false;
    if (any(strategy_->turn.cells() & imagined_.stones(other(attacker_)))) return false;
    for (const Cell cell : strategy_->turn) {
      if (imagined_.is_empty(cell)) imagined_.place(attacker_, cell);
    }
    return true;
  }

  /// The defender's stones of this turn so far are part of its reply, not extra ones.
  bool defender_loses() {
    Zone zone;
    const Cells earlier = extra() & before_turn_;
    return Replay(imagined_, attacker_).defend(*strategy_, left_, &zone) &&
           zone.survives(rules_.geometry(), earlier);
  }

  /// Finds a case that wins with the real stones, and goes on with it.
  bool take_reply() {
    before_turn_ = real_.stones[index(other(attacker_))];
    if (Board(rules_.geometry(), real_.stones).any_open(attacker_, real_.left)) {
      strategy_ = &kNothingMore;
      return true;
    }
    const Cells all_blocks = cells_of(cells_in(Threats(imagined_, attacker_).blocks(left_)));
    return std::ranges::any_of(strategy_->cases, [&](const Case& each) {
      return enter(strategy_->all_blocks ? all_blocks : each.reply.cells(), *each.then);
    });
  }

  bool enter(const Cells& reply, const WinningStrategy& then) {
    if (!within(reply, imagined_.empty()) || any(extra() & ~reply & then.turn.cells()))
      return false;
    const Side defender = other(attacker_);
    for (const Cell cell : Each(reply)) imagined_.place(defender, cell);
    Zone zone;
    if (!imagined_.any_open(defender, 0) &&
        Replay(imagined_, attacker_).attack(then, rules_.shape().p, &zone) &&
        zone.survives(rules_.geometry(), extra())) {
      strategy_ = &then;
      return true;
    }
    for (const Cell cell : Each(reply)) imagined_.remove(defender, cell);
    return false;
  }

  static Cells cells_of(const ShortList<Cell, 8>& list) {
    Cells cells{};
    for (const Cell cell : list) put(cells, cell);
    return cells;
  }

  static inline const WinningStrategy kNothingMore;

  const Rules& rules_;
  State real_;
  Board imagined_;
  Side attacker_;
  const WinningStrategy* strategy_;
  /// The stones of the turn under way, as the strategy counts them.
  int left_;
  /// The defender's stones at the end of its last turn.
  Cells before_turn_{};
};

}  // namespace

Stones turn_of(const Rules& rules, const State& state, const WinningStrategy& strategy) {
  Stones turn = winning_stones(Board(rules.geometry(), state.stones), state.mover, state.left);
  for (const Cell cell : turn.empty() ? strategy.turn : Stones{}) {
    if (has(rules.empty(state), cell) && turn.size() < state.left) turn.add(cell);
  }
  return rules.whole_turn(state, turn);
}

Fact fact_of(const Rules& rules, const State& state, const Witness& witness, Work work) {
  const bool wins = witness.attacker == state.mover;
  Fact fact{.position = rules.encode(state),
            .bounds = wins ? Interval{kWin, kWin} : Interval{kLoss, kLoss},
            .work = work,
            .witness = encode(rules.geometry(), witness, rules.folding(state))};
  if (wins) fact.move = turn_of(rules, state, *witness.strategy).move();
  return fact;
}

std::optional<Fact> follow(const Rules& rules, const State& from, const Witness& witness,
                           std::span<const Cell> stones) {
  Follower follower(rules, from, witness);
  if (!std::ranges::all_of(stones, [&](Cell cell) { return follower.place(cell); })) {
    return std::nullopt;
  }
  return follower.fact();
}

}  // namespace firstmove::connect
