#include "solver/sample_filter.h"

#include <algorithm>

namespace firstmove {
namespace {

bool within(SampleFilter::Range range, int number) {
  return number >= range.first && number <= range.second;
}

Result result_of(Score score) {
  if (score == kDraw) return Result::draw;
  return score > kDraw ? Result::win : Result::loss;
}

/// The scores of one result that are at a distance that the filter allows.
Interval scores_wanted(const SampleFilter& filter, const Game& game, const Position& position,
                       Result result) {
  const Interval limits = game.limits(position);
  Interval wanted{kHighestScore, kLowestScore};
  for (Score score = limits.lo; score <= limits.hi; score = score.above()) {
    if (result_of(score) != result) continue;
    if (!filter.distance || within(*filter.distance, game.plies_left(position, score).value_or(-1)))
      wanted = {std::min(wanted.lo, score), score};
  }
  return wanted;
}

/// Nothing, if the oracle cannot tell.
std::optional<bool> reaches(const Game& game, Oracle& oracle, const Question& question) {
  Interval bounds = game.limits(question.position);
  if (!bounds.settles(question.threshold))
    bounds = oracle.decide({&question, 1}).front().fact.bounds;
  if (!bounds.settles(question.threshold)) return std::nullopt;
  return bounds.lo >= question.threshold;
}

bool scores_within(const Game& game, Oracle& oracle, const Position& position, Interval wanted) {
  const auto high_enough = [&] { return reaches(game, oracle, {position, wanted.lo}) == true; };
  const auto low_enough = [&] {
    return reaches(game, oracle, {position, wanted.hi.above()}) == false;
  };
  // Most positions fail the question that lies nearer a draw, so that comes first.
  return wanted.hi < kDraw ? low_enough() && high_enough() : high_enough() && low_enough();
}

/// Nothing, if there are more than `most` or the oracle cannot tell.
std::optional<std::vector<Move>> winning_moves_of(const Game& game, Oracle& oracle,
                                                  const Position& position, int most) {
  std::vector<Move> winning;
  for (const Move move : game.legal_moves(position)) {
    Position child = game.play(position, move);
    const Turn turn = turn_between(game, position, child);
    const std::optional<bool> yes =
        reaches(game, oracle, {std::move(child), child_threshold(turn, kSlowestWin)});
    if (yes == (turn == Turn::stays)) winning.push_back(move);
    if (!yes || std::cmp_greater(winning.size(), most)) return std::nullopt;
  }
  return winning;
}

}  // namespace

std::optional<SampleLabel> apply(const SampleFilter& filter, const Game& game, Oracle& oracle,
                                 const Position& position) {
  const auto found = std::ranges::find_if(filter.results, [&](Result result) {
    if (result != Result::win && filter.winning_moves && !within(*filter.winning_moves, 0))
      return false;
    const Interval wanted = scores_wanted(filter, game, position, result);
    return !wanted.empty() && scores_within(game, oracle, position, wanted);
  });
  if (found == filter.results.end()) return std::nullopt;
  SampleLabel label{*found};
  if (filter.winning_moves && label.result == Result::win) {
    auto moves = winning_moves_of(game, oracle, position, filter.winning_moves->second);
    if (!moves || !within(*filter.winning_moves, static_cast<int>(moves->size())))
      return std::nullopt;
    label.winning_moves = *std::move(moves);
  }
  if (filter.distance) {
    const Interval score = oracle.answer({&position, 1}, Precision::exact).front().fact.bounds;
    if (!score.exact()) return std::nullopt;
    label.distance = game.plies_left(position, score.lo);
  }
  return label;
}

}  // namespace firstmove
