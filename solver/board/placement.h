// The rules of a game that only ever adds stones, as data. Retrograde analysis needs no more.
#pragma once

#include <array>
#include <vector>

#include "solver/board/diagram.h"

namespace firstmove {

/// Cells are numbered as the places of the game's Diagram. A full board that nobody has won is
/// drawn.
struct Placement {
  static constexpr int kNothing = -1;

  /// A side meets the condition by owning every cell of one of the lines, or a connected group that
  /// touches every region of one of the joins.
  struct WinCondition {
    std::vector<Places> lines{};
    std::vector<std::vector<Places>> joins{};
    /// Each cell's neighbours. It is needed only for joins.
    std::vector<Places> neighbours{};
  };

  /// For each cell, the cell that must be filled first, or kNothing. No two cells rest on the same
  /// cell.
  std::vector<int> below{};
  /// The stones of the first turn, and of each later one.
  int first_turn = 1;
  int turn = 1;

  /// Each side's win condition. The game ends as soon as either is met.
  std::array<WinCondition, 2> goals{};
  /// Whether the side that reaches its goal loses.
  bool misere = false;

  /// Where each symmetry takes each cell. The identity is among them, and none changes a colour.
  std::vector<Places> symmetries{};

  [[nodiscard]] const WinCondition& goal(Side side) const {
    return goals.at(static_cast<std::size_t>(side));
  }

  /// Who wins when a side reaches its goal.
  [[nodiscard]] Side winner(Side side) const {
    return (side == Side::first) != misere ? Side::first : Side::second;
  }

  /// Who places the next stone when `stones` are on the board.
  [[nodiscard]] Side mover(int stones) const {
    const bool first = stones < first_turn || (stones - first_turn) / turn % 2 == 1;
    return first ? Side::first : Side::second;
  }
};

/// Every row of `length` cells on a rectangle: across, up and on both diagonals.
std::vector<Places> rows_on(int width, int height, int length);

}  // namespace firstmove
