#include "analysis/verdict.h"

#include <algorithm>
#include <utility>

#include "analysis/lines.h"
#include "analysis/tally.h"
#include "solver/back_up.h"
#include "solver/core/disagreement.h"

namespace firstmove::analysis {
namespace {

std::optional<Score> exact_score(const Verdict& verdict, Interval bounds) {
  return verdict.scored && bounds.exact() ? std::optional(bounds.lo) : std::nullopt;
}

template <class Result>
bool is_known(const Result& result, Precision precision) {
  return precision == Precision::exact ? result.score.has_value()
                                       : result.winner != Winner::unknown;
}

}  // namespace

bool Verdict::known(Precision precision) const {
  return is_known(*this, scored ? precision : Precision::value);
}

bool Verdict::all_known(Precision precision) const {
  return known(precision) && std::ranges::all_of(results, [&](const MoveResult& result) {
           return is_known(result, scored ? precision : Precision::value);
         });
}

Fact ask(const Game& game, Oracle& oracle, const Position& position, Precision precision) {
  Fact fact = std::move(oracle.answer({&position, 1}, precision).front().fact);
  if (fact.bounds.settles(precision)) find_move(game, oracle, fact);
  return fact;
}

std::vector<Position> children_of(const Game& game, const Position& position) {
  std::vector<Position> children;
  for (const Move move : game.legal_moves(position)) children.push_back(game.play(position, move));
  return children;
}

Verdict make_verdict(const Game& game, Line line, const Fact& fact) {
  Verdict verdict{.line = std::move(line), .scored = game.traits().scores};
  verdict.score = exact_score(verdict, fact.bounds);
  const Position& position = verdict.line.position;
  verdict.to_move = game.to_move(position);
  verdict.winner = winner_of(fact.bounds, verdict.to_move);
  verdict.bounds = fact.bounds;
  verdict.work = fact.work;
  if (verdict.winner == Winner::unknown) {
    if (fact.bounds.lo >= kDraw) verdict.holding = fact.move;
    return verdict;
  }
  verdict.best = fact.move;
  // A fact names no move where every move attains its lower bound.
  if (!fact.move && fact.bounds.lo == game.limits(position).lo && !game.finished(position)) {
    verdict.best = game.stubborn_move(position);
  }
  return verdict;
}

Verdict make_verdict(const Game& game, Line line, Fact fact, std::span<const Fact> children) {
  const bool was_won = fact.bounds.lo > kDraw;
  merge_into(fact, back_up(game, line.position, children));
  Verdict verdict = make_verdict(game, std::move(line), fact);
  const Position& position = verdict.line.position;
  if (!was_won && fact.bounds.lo > kDraw && verdict.best &&
      !leads_on(game, position, game.play(position, *verdict.best))) {
    verdict.best.reset();
  }
  const std::vector<Move> moves = game.legal_moves(position);
  // The best move is named as the list names it.
  if (fact.move) fact.move = game.as_listed(position, *fact.move);
  if (verdict.best) verdict.best = game.as_listed(position, *verdict.best);
  if (verdict.holding) verdict.holding = fact.move;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const Fact& child = children[index];
    // No move scores more than the position, and the position's own move attains its lower bound.
    Fact move{.bounds = fact.bounds, .lo_run = fact.lo_run, .hi_run = fact.hi_run};
    move.position = std::move(fact.position);
    if (moves[index] != fact.move) move.bounds.lo = kLowestScore;
    merge_into(move, across(turn_between(game, position, child.position), child));
    fact.position = std::move(move.position);
    verdict.results.push_back(
        {moves[index], winner_of(move.bounds, verdict.to_move), exact_score(verdict, move.bounds)});
  }
  return verdict;
}

std::vector<Answer> answer_below(Oracle& oracle, const Position& root,
                                 std::vector<Position> positions, Precision precision) {
  if (!oracle.takes_turns(positions)) return oracle.answer(positions, precision);
  // One cheap move may settle the root, while the others are never solved.
  positions.insert(positions.begin(), root);
  std::vector<Answer> answers = oracle.answer(positions, precision);
  answers.erase(answers.begin());
  return answers;
}

bool all_moves_lose(const Game& game, const Fact& fact) {
  return game.wide(fact.position) && fact.bounds.hi == game.limits(fact.position).lo;
}

Verdict judge_all_moves(const Game& game, Oracle& oracle, Line line, Precision precision) {
  Fact fact = oracle.glance(line);
  std::vector<Position> positions = children_of(game, line.position);
  std::vector<Fact> children;
  if (all_moves_lose(game, fact)) {
    for (Position& position : positions) children.push_back({std::move(position)});
  } else {
    for (Answer& answer : answer_below(oracle, line.position, std::move(positions), precision))
      children.push_back(std::move(answer.fact));
    // An oracle does not look at a wide position's children by itself.
    if (game.wide(line.position)) merge_into(fact, back_up(game, line.position, children));
  }
  if (!fact.bounds.settles(precision))
    merge_into(fact, ask(game, oracle, line.position, precision));
  return make_verdict(game, std::move(line), std::move(fact), children);
}

void check_best_move(const Game& game, const Verdict& verdict, const Fact& after,
                     Precision precision) {
  Interval kept = verdict.bounds;
  // Then the move need only keep the result, and not the distance.
  if (precision == Precision::value)
    kept.lo = kept.lo < kDraw ? kLowestScore : std::min(kept.lo, kSlowestWin);
  const Turn turn = turn_between(game, verdict.line.position, after.position);
  if (!intersect(kept, across(turn, after.bounds)).empty()) return;
  throw Disagreement("a position's score is proven to be in " + text_of(verdict.bounds) +
                         ", but its best move's in " + text_of(across(turn, after.bounds)),
                     verdict.line.position, {});
}

void add_main_line(const Game& game, Oracle& oracle, Verdict& verdict, Precision precision,
                   MoveChoice choice) {
  verdict.main_line =
      play_out(game, oracle, verdict, precision, choice).value_or(std::vector<Move>{});
}

Explained explain(const Game& game, Oracle& oracle, const Line& line, StopToken stop) {
  const Ask value_of = [&](const Position& position) {
    return ask(game, oracle, position, Precision::value);
  };
  Fact fact = value_of(line.position);
  Explanation explanation = game.explainer()->explain(fact, value_of, stop);
  merge_into(fact, {.bounds = explanation.bounds, .move = explanation.move});
  Explained out{make_verdict(game, line, fact), std::move(explanation)};
  if (!out.verdict.known(Precision::value)) return out;
  Verdict& verdict = out.verdict;
  const std::optional<Move> solvers_best = verdict.best;
  verdict.main_line = out.explanation.main_line;
  if (out.explanation.move) verdict.best = out.explanation.move;
  if (!verdict.main_line.empty()) verdict.best = verdict.main_line.front();
  if (verdict.main_line.empty()) add_main_line(game, oracle, verdict, Precision::value);
  // A reason keeps the result, but may not take the way that the score counts.
  if (verdict.score && verdict.best && verdict.winner != Winner::draw &&
      (verdict.best != solvers_best || game.plies_left(line.position, *verdict.score) !=
                                           static_cast<int>(verdict.main_line.size()))) {
    verdict.score.reset();
  }
  return out;
}

}  // namespace firstmove::analysis
