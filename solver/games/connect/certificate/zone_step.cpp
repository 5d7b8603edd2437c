#include "solver/games/connect/certificate/zone_step.h"

#include <algorithm>

#include "solver/games/connect/notation.h"
#include "solver/games/connect/proof/replay.h"

namespace firstmove::connect {
namespace {

/// It goes the way of Replay, which has found that the strategy wins. Where it is `free`, no null
/// move above needs the zone, so another part may take over.
class Scribe {
 public:
  Scribe(const Rules& rules, Board& board, Draft& draft)
      : rules_(rules), board_(board), draft_(draft), attacker_(draft.target().prover) {}

  void attack(const WinningStrategy& strategy, int left, bool free) {
    if (board_.any_open(attacker_, left)) {
      draft_.put(kWin);
      return;
    }
    Stones turn;
    for (const Cell cell : strategy.turn) {
      if (board_.is_empty(cell)) turn.add(cell);
    }
    put_stones(kStones, turn);
    const Trial trial(board_, attacker_, turn);
    defend(strategy, rules_.shape().p, free);
  }

  void defend(const WinningStrategy& strategy, int left, bool free) {
    const Threats::Blocks blocks = Threats(board_, attacker_).blocks(left);
    if (blocks.empty()) {
      draft_.put(0);
      return;
    }
    if (strategy.all_blocks) {
      put_case(cells_in(blocks), *strategy.cases.front().then, free);
    } else if (blocks[0].size() < left) {
      meet_free_turn(strategy, blocks, left, free);
    } else {
      for (const Stones& block : blocks)
        put_case(block, *std::ranges::find(strategy.cases, block, &Case::reply)->then, free);
    }
    draft_.put(0);
  }

 private:
  enum Attack : std::uint8_t { kWin, kKnown, kStones };

  void meet_free_turn(const WinningStrategy& strategy, const Threats::Blocks& blocks, int left,
                      bool free) {
    // A strategy that takes fewer turns than this is not worth a claim of its own.
    constexpr Work kLongStrategy = 64;
    OpenReplies replies(board_, blocks, left);
    for (const auto& [reply, then] : strategy.cases) {
      const auto is_empty = [&](Cell cell) { return board_.is_empty(cell); };
      if (replies.empty() || reply.size() > left || !std::ranges::all_of(reply, is_empty)) continue;
      Zone zone;
      Replay replay(board_, attacker_);
      replay.after(reply, *then, &zone);
      replies.strike(reply, zone);
      const bool whole = free && reply.size() == left;
      if (whole && replay.steps() >= kLongStrategy && draft_.spent()) {
        assume(reply);
      } else {
        put_case(reply, *then, whole);
      }
    }
  }

  template <class List>
  void put_case(const List& reply, const WinningStrategy& then, bool free) {
    put_stones(1, reply);
    const Trial trial(board_, other(attacker_), reply);
    attack(then, rules_.shape().p, free);
  }

  void assume(const Stones& reply) {
    put_stones(1, reply);
    draft_.put(kKnown);
    const Trial trial(board_, other(attacker_), reply);
    draft_.assume_an_image(
        rules_.encode({board_.stones(), attacker_, stones_to_place(board_, rules_.shape().p)}));
  }

  template <class List>
  void put_stones(int least, const List& cells) {
    draft_.put(least + static_cast<int>(cells.size()));
    for (const Cell cell : cells) draft_.put(place_of(rules_.shape(), cell));
  }

  const Rules& rules_;
  Board& board_;
  Draft& draft_;
  Side attacker_;
};

}  // namespace

bool put_zone_step(const Rules& rules, const State& state, const WinningStrategy& strategy,
                   Draft& draft) {
  Board board(rules.geometry(), state.stones);
  const Side attacker = draft.target().prover;
  const bool must_win = draft.target().must_win;
  const bool ours = state.mover == attacker;
  Replay replay(board, attacker);
  if (!(ours ? replay.attack(strategy, state.left) : replay.defend(strategy, state.left)))
    return false;
  draft.put(Step::zone);
  Scribe scribe(rules, board, draft);
  ours ? scribe.attack(strategy, state.left, must_win)
       : scribe.defend(strategy, state.left, must_win);
  return true;
}

}  // namespace firstmove::connect
