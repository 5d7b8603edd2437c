// Who probably wins a position that is not solved, by a guide's look-ahead.
#pragma once

#include <optional>

#include "solver/game.h"

namespace firstmove {

/// A guess. The three chances add up to 1.
struct Forecast {
  double first = 0;
  double draw = 0;
  double second = 0;
  /// The move that looks best.
  std::optional<Move> move{};
};

/// Looks ahead from `known.position` for `limits.budget` nodes, with `limits.guide`. A result that
/// `known.bounds` excludes gets no chance. The game must not be over. Gives nothing if the searcher
/// cannot guess.
std::optional<Forecast> forecast(const Game& game, Searcher& searcher, const Fact& known,
                                 const SearchLimits& limits);

}  // namespace firstmove
