#include "analysis/strategy.h"

#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

#include "analysis/tally.h"
#include "solver/core/error.h"

namespace firstmove::analysis {
namespace {

/// Unfinished folded positions. Relatives stand together, which suits the workers' tables.
class Frontier {
 public:
  explicit Frontier(const Game& game) : game_(game) {}

  void add(const Position& position) {
    if (game_.finished(position)) return;
    Position image = game_.fold(position).position;
    if (seen_.insert(image).second) positions_.push_back(std::move(image));
  }

  /// The replies to a boundless position are covered by the witness of its proof.
  void add_replies(const Position& position) {
    if (is_boundless(game_, position)) return;
    for (const Position& child : children_of(game_, position)) {
      if (turn_between(game_, position, child) == Turn::passes) {
        add(child);
      } else if (seen_.insert(game_.fold(child).position).second) {
        add_replies(child);
      }
    }
  }

  [[nodiscard]] bool empty() const { return positions_.empty(); }

  std::vector<Position> take() {
    if (!game_.traits().repeats) seen_.clear();
    return std::exchange(positions_, {});
  }

 private:
  const Game& game_;
  std::vector<Position> positions_;
  std::unordered_set<Position> seen_;
};

/// Replaces the frontier with the one of the side's next move. The side must score `least`
/// in each of its positions.
StrategyLayer advance(const Game& game, Oracle& oracle, Frontier& frontier, Score least) {
  const std::vector<Position> positions = frontier.take();
  const std::vector<bool> instant = oracle.instant(positions);
  std::vector<Position> costly;
  std::vector<Position> solved;
  for (std::size_t index = 0; index < positions.size(); ++index)
    (instant[index] ? solved : costly).push_back(positions[index]);
  const auto check = [&](const Answer& answer) {
    if (answer.fact.bounds.hi < least)
      throw Contradiction("a proven strategy leads to a position in which its result is lost");
  };
  std::ranges::for_each(oracle.answer(solved, Precision::value), check);
  StrategyLayer layer{.instant = positions.size() - costly.size()};
  for (Answer& answer : oracle.answer(costly, Precision::value)) {
    check(answer);
    find_move(game, oracle, answer.fact);
    const Position& position = answer.fact.position;
    const std::optional<Move> best = make_verdict(game, {position, ""}, answer.fact).best;
    ++(best ? layer.costly : layer.unknown);
    if (!best) continue;
    const Position next = game.play(position, *best);
    turn_between(game, position, next) == Turn::passes ? frontier.add_replies(next)
                                                       : frontier.add(next);
  }
  return layer;
}

}  // namespace

bool Strategy::complete() const {
  return root.known(Precision::value) &&
         std::ranges::all_of(layers, [](const auto& layer) { return layer.unknown == 0; });
}

Strategy fill_strategy(const Game& game, Oracle& oracle, const Line& root) {
  Strategy strategy{make_verdict(game, root, follow_or_solve(oracle, root))};
  const Winner winner = strategy.root.winner;
  if (winner == Winner::unknown) return strategy;
  // That of the side to move, and that of the other.
  std::array frontiers{Frontier(game), Frontier(game)};
  const bool mover_wins = winner == winner_for(strategy.root.to_move);
  if (mover_wins || winner == Winner::draw) frontiers[0].add(root.position);
  if (!mover_wins) frontiers[1].add_replies(root.position);
  for (int ply = 0; !frontiers[0].empty() || !frontiers[1].empty(); ++ply) {
    Frontier& frontier = frontiers.at(ply % 2);
    if (frontier.empty()) continue;
    strategy.layers.push_back(
        advance(game, oracle, frontier, winner == Winner::draw ? kDraw : kSlowestWin));
    strategy.layers.back().ply = ply;
    if (strategy.layers.back().unknown > 0) break;
  }
  return strategy;
}

}  // namespace firstmove::analysis
