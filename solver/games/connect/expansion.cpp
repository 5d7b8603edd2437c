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
constexpr std::size_t kRecent = 32;
constexpr int kRatedAttacks = 256;

/// A win at once, or by a few forcing turns.
std::optional<Expansion> quick_win(const Rules& rules, const State& state, Board& board) {
  if (const Stones last = winning_stones(board, state.mover, state.left); !last.empty()) {
    return Expansion{.moves = {}, .bound = kWin, .move = last.move(), .witness = {}};
  }
  if (rules.shape().p > kMaxThreatTurn) return std::nullopt;
  Meter meter;
  const StrategyPtr strategy =
      ThreatSearch().search(board, state.mover, state.left, kNodesToWin, meter).strategy;
  if (!strategy || !Replay(board, state.mover).attack(*strategy, state.left)) return std::nullopt;
  return Expansion{
      .moves = {},
      .bound = kWin,
      .move = turn_of(rules, state, *strategy).move(),
      .witness = encode(rules.geometry(), {state.mover, strategy}, rules.folding(state))};
}

/// Drops the turns that leave a threat standing, or that lose to forcing turns. Returns the witness
/// for them.
std::string drop_lost_turns(const Rules& rules, const State& state, Board& board,
                            std::vector<Stones>& turns) {
  if (std::max(rules.shape().p, state.left) > kMaxThreatTurn) return {};
  const Side attacker = other(state.mover);
  const Threats::Blocks blocks = Threats(board, attacker).blocks(state.left);
  OpenReplies open(board, blocks, state.left);
  Memory memory(kLeastMemory);
  Meter meter{.limit = kNodesToNarrow};
  const auto strategy = std::make_shared<WinningStrategy>(
      Prover(memory, meter).narrow(board, attacker, state.left, open));
  std::erase_if(turns, [&](const Stones& turn) { return !open.has(turn); });
  return encode(rules.geometry(), {attacker, strategy}, rules.folding(state));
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

std::shared_ptr<const Expansion> Expander::whole(const Position& position) const {
  const std::scoped_lock lock(mutex_);
  for (const auto& [known, expansion] : recent_) {
    if (known == position) return expansion;
  }
  const State state = rules_.decode(position);
  Board board(rules_.geometry(), state.stones);
  std::optional<Expansion> expansion = quick_win(rules_, state, board);
  if (!expansion) {
    std::vector<Stones> turns = rules_.turns(state);
    expansion.emplace().witness = drop_lost_turns(rules_, state, board, turns);
    expansion->bound = kLoss;
    expansion->moves = in_order(rules_, state, board, turns);
  }
  if (recent_.size() == kRecent) recent_.pop_back();
  return recent_.emplace_front(position, std::make_shared<Expansion>(*std::move(expansion))).second;
}

Expansion Expander::expand(const Position& position, std::size_t first, std::size_t count) const {
  if (count == 0) {
    const State state = rules_.decode(position);
    Board board(rules_.geometry(), state.stones);
    return quick_win(rules_, state, board)
        .value_or(Expansion{.moves = {}, .more = true, .bound = kLoss, .move = {}, .witness = {}});
  }
  const std::shared_ptr<const Expansion> all = whole(position);
  const std::span<const Move> rest =
      std::span(all->moves).subspan(std::min(first, all->moves.size()));
  const std::span<const Move> page = rest.first(std::min(count, rest.size()));
  return {
      {page.begin(), page.end()}, page.size() < rest.size(), all->bound, all->move, all->witness};
}

}  // namespace firstmove::connect
