// The features that order moves, and the small networks that weigh them. They change only the time
// of a search. The fitted values are in fitted.h.
#pragma once

#include <array>
#include <cstdint>

namespace firstmove::connect4 {

/// Each feature counts cells in the position after a move. "Own" is the side that made the move.
///
/// A threat is an empty cell that would complete a line, and a chance is one in a line that holds
/// two stones of one side only. Neither counts above a threat of the other side. Top cells lie in
/// the top row or an even number of rows below it, and off cells are the rest.
// NOLINTNEXTLINE(readability-enum-initial-value): the gap holds the enemy's features.
enum Feature : std::uint8_t {
  // The first kSideFeatures are counted for the own side, and then again for the enemy.
  kTopThreats,
  kOffThreats,
  kCellsAboveThreats,
  kTopChances,
  kOffChances,
  kPlayableChances,
  /// Chances straight above a playable cell.
  kNextChances,
  /// Chances in two directions at once.
  kForks,
  /// Threats or chances straight above another.
  kStacks,
  /// Moves that the other side cannot make, as they lie straight below a threat.
  kPoisonedMoves,
  /// Empty cells of the lines that the side can still complete.
  kLiveCells,
  /// The lines that it would have with all empty top cells.
  kTopLines,
  kSideFeatures,

  /// Own threats that can be played at once, and those straight above another.
  kForcingThreats = 2 * kSideFeatures,
  kStackedThreats,
  /// Empty cells of the enemy lines that follow-up play does not refute.
  kUnrefutedCells,
  kSingles,
  kReplies,
  /// The plies that the question has left.
  kHorizon,

  // The rest describe the cell of the move.
  kOnTopCell,
  kLinesThrough,
  kOffCentre,
  kRowsAbove,
  kFeatures
};

inline constexpr int kCellFeatures = kFeatures - kOnTopCell;

/// Each role has its own network. A role is three choices: whether the mover plays to win or not to
/// lose, whether it would get the last cell, and whether the question asks who wins or how soon.
inline constexpr int kRoles = 8;

[[gnu::always_inline]] constexpr int role_of(int empties, int threshold) {
  return (threshold > 1 || threshold < 0 ? 4 : 0) + (threshold > 0 ? 2 : 0) + (empties % 2);
}

inline constexpr int kHiddenUnits = 16;

/// One hidden layer of rectified units. It works in integers, so that every instruction set gives
/// the same order. A sum that overflows wraps around.
struct alignas(32) Network {
  using Row = std::array<std::int16_t, kHiddenUnits>;
  std::array<Row, kFeatures> inputs;
  Row biases;
  Row outputs;
};

/// A weight is a multiple of one over its scale. Priorities are logarithms of odds.
inline constexpr int kInputScale = 512;
inline constexpr int kOutputScale = 256;
inline constexpr int kPriorityScale = 128;

using Weights = std::array<Network, kRoles>;

}  // namespace firstmove::connect4
