// Picks positions by their result, their distance from the end and their winning moves.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "solver/oracle.h"

namespace firstmove {

/// With perfect play, for the side to move.
enum class Result : std::uint8_t { win, draw, loss };

struct SampleFilter {
  /// The least and the most.
  using Range = std::pair<int, int>;

  std::vector<Result> results;
  /// The plies to the end of the game. The game must have scores.
  std::optional<Range> distance{};
  std::optional<Range> winning_moves{};
};

/// What was proven of a position that passes a filter.
struct SampleLabel {
  Result result{};
  /// These two only if the filter asks about them.
  std::optional<int> distance{};
  std::vector<Move> winning_moves{};
};

/// Nothing, if the position does not pass or the oracle cannot tell. It asks no more than it must,
/// so to look for short wins takes only shallow searches. The game must not be over.
std::optional<SampleLabel> apply(const SampleFilter& filter, const Game& game, Oracle& oracle,
                                 const Position& position);

}  // namespace firstmove
