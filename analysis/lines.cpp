#include "analysis/lines.h"

#include <unordered_set>
#include <utility>

#include "analysis/steps.h"
#include "analysis/tally.h"

namespace firstmove::analysis {
namespace {

/// A witness along the line answers for a wide position even after a stop.
Verdict verdict_at(const Game& game, Oracle& oracle, const Line& line, Precision precision) {
  Fact fact = game.wide(line.position) && !game.finished(line.position) ? oracle.glance(line)
                                                                        : Fact{line.position};
  if (!fact.bounds.settles(precision) || (!fact.move && fact.bounds.lo >= kDraw))
    merge_into(fact, ask(game, oracle, line.position, precision));
  return make_verdict(game, line, fact);
}

std::optional<Move> choose(const Game& game, Oracle& oracle, const Verdict& verdict,
                           Precision precision, MoveChoice choice) {
  const Position& position = verdict.line.position;
  const bool by_score = precision == Precision::exact && verdict.scored;
  const bool lost = verdict.bounds.hi < kDraw;
  if (choice == MoveChoice::any_proven) return verdict.best;
  if (lost && !by_score) return game.stubborn_move(position);
  if (game.traits().repeats || is_boundless(game, position)) return verdict.best;
  Tally tally = tally_likeliest(
      game, {position, by_score ? verdict.bounds.lo : threshold_to_keep(verdict.winner)});
  Poll poll(game);
  do {
    if (tally.keeping.empty() && tally.unknown.empty()) poll.add(tally, 1);
  } while (poll.run(oracle));
  check_some_move_keeps(tally);
  return tally.keeping.empty() ? std::nullopt : std::optional(tally.keeping.front());
}

}  // namespace

std::optional<std::vector<Move>> play_out(const Game& game, Oracle& oracle, Verdict now,
                                          Precision precision, MoveChoice choice) {
  std::vector<Move> moves;
  std::unordered_set<Position> seen;
  while (!game.finished(now.line.position)) {
    if (!now.known(precision)) return std::nullopt;
    const std::optional<Move> move = choose(game, oracle, now, precision, choice);
    if (!move) return std::nullopt;
    moves.push_back(*move);
    const Line line = after(game, now.line, *move);
    const bool endless = game.traits().repeats && !game.finished(line.position) &&
                         (now.winner == Winner::draw || !seen.insert(line.position).second);
    if (endless) return std::vector<Move>{};
    Verdict next = verdict_at(game, oracle, line, precision);
    check_best_move(game, now, {line.position, next.bounds}, precision);
    now = std::move(next);
  }
  return moves;
}

}  // namespace firstmove::analysis
