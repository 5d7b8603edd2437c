#include "solver/forecast.h"

#include <algorithm>
#include <utility>

namespace firstmove {

std::optional<Forecast> forecast(const Game& game, Searcher& searcher, const Fact& known,
                                 const SearchLimits& limits) {
  const bool draws = game.traits().draws;
  SearchLimits share = limits;
  if (draws) share.budget = std::max<Work>(1, limits.budget / 2);
  const auto guess = [&](Score threshold) -> std::optional<Guess> {
    if (known.bounds.lo >= threshold) return Guess{.chance = 1, .move = known.move};
    if (known.bounds.hi < threshold) return Guess{.chance = 0};
    return searcher.guess({known.position, threshold}, share);
  };
  const std::optional<Guess> wins = guess(kSlowestWin);
  const std::optional<Guess> holds = draws ? guess(kDraw) : wins;
  if (!wins || !holds) return std::nullopt;

  // A win also holds a draw. Where the two guesses disagree on that, they meet halfway.
  const double middle = (wins->chance + holds->chance) / 2;
  const double win = std::min(wins->chance, middle);
  const double hold = std::max(holds->chance, middle);
  Forecast result{.first = win, .draw = hold - win, .second = 1 - hold};
  const bool plays_to_win = win > result.draw ? wins->move.has_value() : !holds->move;
  result.move = plays_to_win ? wins->move : holds->move;
  if (game.to_move(known.position) == Side::second) std::swap(result.first, result.second);
  return result;
}

}  // namespace firstmove
