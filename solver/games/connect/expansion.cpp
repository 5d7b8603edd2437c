#include "solver/games/connect/expansion.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "solver/games/connect/proof/attacks.h"
#include "solver/games/connect/proof/follow.h"
#include "solver/games/connect/proof/prover.h"
#include "solver/games/connect/proof/replay.h"
#include "solver/games/connect/proof/tuning.h"

namespace firstmove::connect {
namespace {

/// Each call starts with empty tables, and so gives the same answer.
constexpr Work kNodesToWin = 256;
constexpr int kRatedAttacks = 256;

/// A win at once, or by a few forcing turns.
std::optional<Expansion> quick_win(const Rules& rules, const State& state, Board& board) {
  if (const Stones last = winning_stones(board, state.mover, state.left); !last.empty()) {
    return Expansion{.moves = {}, .bound = kWin, .move = last.move()};
  }
  if (rules.shape().p > kMaxThreatTurn) return std::nullopt;
  Meter meter;
  const StrategyPtr strategy =
      ThreatSearch().search(board, state.mover, state.left, kNodesToWin, meter).strategy;
  if (!strategy || !Replay(board, state.mover).attack(*strategy, state.left)) return std::nullopt;
  return Expansion{.moves = {}, .bound = kWin, .move = turn_of(rules, state, *strategy).move()};
}

/// Drops the turns that leave a threat standing, or that lose to forcing turns.
void drop_lost_turns(const Rules& rules, const State& state, Board& board,
                     std::vector<Stones>& turns) {
  if (std::max(rules.shape().p, state.left) > kMaxThreatTurn) return;
  const Side attacker = other(state.mover);
  const Threats::Blocks blocks = Threats(board, attacker).blocks(state.left);
  OpenReplies open(board, blocks, state.left);
  Memory memory(kLeastMemory);
  Meter meter{.limit = kNodesToNarrow};
  Prover(memory, meter).narrow(board, attacker, state.left, open);
  std::erase_if(turns, [&](const Stones& turn) { return !open.has(turn); });
}

/// The best attacks come first, and then the rest by how much they are in the opponent's way.
std::vector<Move> in_order(const Rules& rules, const State& state, Board& board,
                           const std::vector<Stones>& turns) {
  const std::array<int, kMaxCells> worth = defensive_worth(board, other(state.mover));
  std::vector<RatedTurn> rated;
  for (const Stones& turn : turns) {
    int rating = 0;
    for (const Cell cell : turn) rating += worth[cell];
    rated.push_back({turn, rating});
  }
  if (rules.shape().p <= kMaxThreatTurn) {
    const std::vector<Symmetry> symmetries = rules.symmetries(state);
    int rating = 1 << 30;
    for (const RatedTurn& attack : best_attacks(board, state.mover, state.left, kRatedAttacks)) {
      const Stones least = rules.least_image(attack.stones, symmetries);
      const auto found = std::ranges::lower_bound(rated, least, {}, &RatedTurn::stones);
      if (found != rated.end() && found->stones == least)
        found->rating = std::max(found->rating, --rating);
    }
  }
  std::ranges::stable_sort(rated, std::greater{}, &RatedTurn::rating);
  std::vector<Move> moves;
  moves.reserve(rated.size());
  for (const RatedTurn& turn : rated) moves.push_back(turn.stones.move());
  return moves;
}

}  // namespace

Stones stubborn_turn(const Rules& rules, const State& state) {
  Board board(rules.geometry(), state.stones);
  Stones turn = winning_stones(board, state.mover, state.left);
  if (!turn.empty()) return turn;
  const Side attacker = other(state.mover);
  const auto worth = [&](Cell cell) { return defensive_worth(board, attacker, cell); };
  if (rules.shape().p <= kMaxThreatTurn) {
    const Threats::Blocks blocks = Threats(board, attacker).blocks(state.left);
    if (!blocks.empty()) turn = blocks[0];
  }
  for (const Cell cell : turn) board.place(state.mover, cell);
  while (turn.size() < state.left) {
    const Stones threat = winning_stones(board, attacker, rules.shape().p);
    const Cells cells = threat.empty() ? board.empty() : threat.cells();
    // Among equals, the middle is better than a corner.
    const Cell middle =
        (rules.shape().width / 2 * rules.shape().height) + (rules.shape().height / 2);
    Cell best = has(cells, middle) ? middle : lowest(cells);
    for (const Cell cell : Each(cells)) best = worth(cell) > worth(best) ? cell : best;
    turn.add(best);
    board.place(state.mover, best);
  }
  return turn;
}

Expansion expand(const Rules& rules, const State& state, std::size_t count) {
  Board board(rules.geometry(), state.stones);
  if (std::optional<Expansion> won = quick_win(rules, state, board)) return *std::move(won);
  Expansion expansion{.moves = {}, .bound = kLoss, .move = {}};
  if (count == 0) return expansion;
  std::vector<Stones> turns = rules.turns(state);
  drop_lost_turns(rules, state, board, turns);
  expansion.moves = in_order(rules, state, board, turns);
  expansion.moves.resize(std::min(count, expansion.moves.size()));
  return expansion;
}

}  // namespace firstmove::connect
