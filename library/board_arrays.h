// A game's boards as arrays and its moves as numbers, as learning agents take them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/game.h"

namespace firstmove {

/// A board has a byte for each cell, in reading order: 0 if it is empty, and 1 or 2 for a stone of
/// the first or the second player.
///
/// A move's number is its *action*. Where moves are columns, that is the column from 0, and
/// otherwise the cell's index in the array. A move of two cells a and b is a * cells + b. A shorter
/// turn repeats its last cell, and a pass is 0.
class BoardArrays {
 public:
  /// Throws InputError if the game has no board.
  explicit BoardArrays(const Game& game);

  /// Height and width, or the number of cells alone if the rows differ in length.
  [[nodiscard]] const std::vector<std::size_t>& shape() const { return shape_; }
  [[nodiscard]] std::size_t cells() const { return places_.size(); }
  /// Every action is below this.
  [[nodiscard]] std::size_t actions() const { return actions_; }

  [[nodiscard]] std::vector<std::uint8_t> array_of(const Position& position) const;
  /// With no `to_move`, the board must be one that play can lead to. With it, the board is a
  /// set-up. Throws InputError. `board` is `empty_board()` or was used here before, and afterwards
  /// shows the position.
  [[nodiscard]] Position position_of(std::span<const std::uint8_t> array,
                                     std::optional<Side> to_move, Diagram& board) const;
  /// Nothing if the stones show that it is that side's turn. They then also show how much of the
  /// turn is left.
  [[nodiscard]] std::optional<Mover> mover_on(const Diagram& board,
                                              std::optional<Side> to_move) const;
  [[nodiscard]] const Diagram& empty_board() const { return empty_; }

  /// Adds the actions of a legal move: one for each order of its stones, and for each symmetric
  /// move that it is listed for. The first is that of the move itself.
  void add_actions(const Position& position, Move move, std::vector<std::size_t>& actions) const;
  /// Nothing, if that is no legal move.
  [[nodiscard]] std::optional<Move> move_of(const Line& line, std::size_t action) const;

 private:
  /// Whether some order of play leads to a board whose numbers of stones are right.
  [[nodiscard]] bool arises(const Position& position, Diagram& board) const;

  const Game& game_;
  Diagram empty_;
  /// The place of each cell of the array, and the cell of each place.
  std::vector<int> places_;
  std::vector<std::size_t> cells_;
  std::vector<std::size_t> shape_;
  /// Where moves are columns, the move of each.
  std::vector<std::optional<Move>> columns_;
  std::size_t cells_per_action_ = 1;
  std::size_t actions_ = 1;
  bool moves_pieces_;
  /// Whether stones rest on others, so that their order matters.
  bool gravity_ = false;
};

}  // namespace firstmove
