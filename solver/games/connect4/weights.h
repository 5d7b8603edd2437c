// The features that order moves, and their fitted weights. They change only the time of a search.
#pragma once

#include <array>
#include <cstdint>

namespace firstmove::connect4 {

/// Each describes the position after a move, for the side that made it. A threat is an empty cell
/// that would complete a line. Top cells lie in the top row or an even number of rows below it.
enum Feature : std::uint8_t {
  /// Own threats that are not above an enemy threat, on top cells and on the others.
  kTopThreats,
  kOffThreats,
  /// Enemy threats that are not above an own threat.
  kEnemyTopThreats,
  kEnemyOffThreats,
  /// Own threats straight above another.
  kStackedThreats,
  /// Own threats that can be played at once.
  kForcingThreats,
  /// Empty cells of lines that a side can still complete.
  kLiveCells,
  kEnemyLiveCells,
  /// Empty cells of the enemy lines that follow-up play does not refute.
  kUnrefutedCells,
  /// The rest depend on the cell of the move alone.
  kOnTopCell,
  kLinesThrough,
  kOffCentre,
  kRow,
  kFeatures
};

/// A mover who plays for a win orders differently from one who plays not to lose, and one who
/// would get the last cell differently from one who would not.
inline constexpr int kRoles = 4;

constexpr int role_of(bool attacks, bool gets_last_cell) {
  return (attacks ? 2 : 0) + (gets_last_cell ? 1 : 0);
}

using Weights = std::array<std::array<std::int16_t, kFeatures>, kRoles>;

/// Fitted by `firstmove_fit` (bench/fit.cpp), which prints this table.
// clang-format off
inline constexpr Weights kFittedWeights{{
    {40, 60, -20, -20, 60, -10, 1, -2, -2, 0, 4, -2, 0},
    {60, 40, -20, -20, 60, -10, 1, -2, -2, 0, 4, -2, 0},
    {40, 60, -20, -20, 60, -10, 1, -2, -2, 0, 4, -2, 0},
    {60, 40, -20, -20, 60, -10, 1, -2, -2, 0, 4, -2, 0},
}};
// clang-format on

}  // namespace firstmove::connect4
