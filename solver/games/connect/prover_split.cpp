#include "solver/games/connect/prover_split.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <vector>

#include "solver/games/connect/proof/attacks.h"
#include "solver/games/connect/proof/follow.h"
#include "solver/games/connect/proof/replay.h"
#include "solver/games/connect/proof/tuning.h"

namespace firstmove::connect {
namespace {

/// The side that attacks is taken to be this many times likelier to win than the other.
constexpr double kAttackersOdds = 128;
/// A turn that has had no search counts as having had this much.
constexpr Work kFirstWork = 2048;
/// The attacks are those of a level that rises with the work at stake, within these bounds.
constexpr Work kWorkAtFirstLevel = Work{1} << 15U;
constexpr int kLeastLevel = kQuietCost + 3;
constexpr int kMostLevel = kQuietCost + 9;
constexpr std::size_t kRepliesAtOnce = 8;

Stones turn_to(const State& from, const State& to) {
  Stones turn;
  for (const Cell cell : Each(to.stones[index(from.mover)] & ~from.stones[index(from.mover)]))
    turn.add(cell);
  return turn;
}

/// The fact that follows from a turn after which the opponent is lost.
Fact win_by(const Rules& rules, const State& state, Board& board, const Fact& lost) {
  const State after = rules.decode(lost.position);
  const Stones turn = turn_to(state, after);
  const Witness below =
      decode(rules.geometry(), lost.witness, Geometry::inverse(rules.folding(after)));
  if (below.strategy) {
    const auto strategy = std::make_shared<WinningStrategy>(*below.strategy);
    strategy->turn = turn;
    if (Replay(board, state.mover).attack(*strategy, state.left))
      return fact_of(rules, state, {state.mover, strategy});
  }
  return {.bounds = {kWin, kWin}, .move = turn.move()};
}

void list_attacks(const Rules& rules, Prover& prover, const State& state, Board& board, Work stake,
                  Split& split) {
  const int level = kQuietCost + static_cast<int>(std::bit_width(stake / kWorkAtFirstLevel));
  std::vector<RatedTurn> turns =
      prover.attacks(board, state.mover, state.left, std::clamp(level, kLeastLevel, kMostLevel));
  std::ranges::stable_sort(turns, {}, &RatedTurn::rating);
  for (const auto& [turn, cost] : turns) {
    // A level takes about twice as long as the one before.
    split.branches.push_back({.move = rules.whole_turn(state, turn).move(),
                              .numbers = numbers_after(kFirstWork, true),
                              .handicap = std::ldexp(1, cost - turns.front().rating)});
  }
}

}  // namespace

ProofNumbers numbers_after(Work work, bool mover_attacks) {
  const auto size = static_cast<double>(std::max(work, kFirstWork));
  return mover_attacks ? ProofNumbers{size, kAttackersOdds * size}
                       : ProofNumbers{kAttackersOdds * size, size};
}

SearchResult split_for_prover(const Rules& rules, Prover& prover, const State& state, Side attacker,
                              const Review& review) {
  Board board(rules.geometry(), state.stones);
  SearchResult result{.split = {.best_first = true, .strikes = state.mover != attacker}};
  std::vector<Stones> beaten;
  for (const Fact& fact : review.answered) {
    const State after = rules.decode(fact.position);
    if (after.mover == state.mover) continue;
    if (fact.bounds.hi < kDraw) {
      answer_with(win_by(rules, state, board, fact), result);
      return result;
    }
    beaten.push_back(turn_to(state, after));
  }
  if (const StrategyPtr strategy = prover.force(board, state.mover, state.left)) {
    answer_with(fact_of(rules, state, {state.mover, strategy}), result);
    return result;
  }
  if (state.mover == attacker) {
    list_attacks(rules, prover, state, board, review.stake, result.split);
    return result;
  }

  OpenReplies open(board, Threats(board, attacker).blocks(state.left), state.left);
  const auto strategy =
      std::make_shared<WinningStrategy>(prover.narrow(board, attacker, state.left, open, beaten));
  if (open.empty() && Replay(board, attacker).defend(*strategy, state.left))
    answer_with(fact_of(rules, state, {attacker, strategy}), result);
  const std::array<int, kMaxCells> worth = defensive_worth(board, attacker);
  while (!open.empty() && result.split.branches.size() < kRepliesAtOnce) {
    const Stones reply = open.strongest(worth);
    open.strike(reply);
    result.split.branches.push_back({reply.move(), numbers_after(kFirstWork, false)});
  }
  return result;
}

}  // namespace firstmove::connect
