// The rules of Connect Four on a bitboard of any size, and the stored form of a position.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

#include "solver/core/fact.h"
#include "solver/games/connect4/shape.h"

namespace firstmove::connect4 {

/// A set of cells, column by column. The spare bit on top of each column stays clear, so that no
/// line wraps into the next. On 4x4:
///
///     .  .  .  .      (4, 9, 14 and 19)
///     3  8 13 18
///     2  7 12 17
///     1  6 11 16
///     0  5 10 15
using Cells = __uint128_t;

constexpr int count(Cells cells) {
  return std::popcount(static_cast<std::uint64_t>(cells)) +
         std::popcount(static_cast<std::uint64_t>(cells >> 64U));
}

struct Board {
  /// The stones of the side to move.
  Cells mover = 0;
  Cells filled = 0;
  int ply = 0;

  [[nodiscard]] Cells waiter() const { return mover ^ filled; }
  [[nodiscard]] Cells first() const { return ply % 2 == 0 ? mover : waiter(); }

  friend bool operator==(const Board&, const Board&) = default;
};

/// Columns count from 0 here.
class Rules {
 public:
  explicit Rules(Shape shape);

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] Cells cell(int column, int row) const {
    return Cells{1} << ((column * stride_) + row);
  }
  [[nodiscard]] int height(const Board& board, int column) const {
    return count(board.filled & columns_[column]);
  }
  [[nodiscard]] bool has_room(const Board& board, int column) const {
    return (~board.filled & columns_[column]) != 0;
  }
  [[nodiscard]] Board play(const Board& board, int column) const {
    const Cells cell = (board.filled + bottom_) & columns_[column];
    const Board next{board.waiter(), board.filled | cell, board.ply + 1};
    assert(valid(next));
    return next;
  }

  /// Whether the stones obey gravity, and the ply counts them. A board that was set up may have
  /// more stones of one side.
  [[nodiscard]] bool valid(const Board& board) const {
    return (board.filled & ~all_) == 0 && (board.filled & (board.filled + bottom_)) == 0 &&
           (board.mover & ~board.filled) == 0 && count(board.filled) == board.ply;
  }

  [[nodiscard]] bool has_line(Cells stones) const;
  /// Whether the last move completed a line.
  [[nodiscard]] bool won(const Board& board) const { return has_line(board.waiter()); }
  [[nodiscard]] bool finished(const Board& board) const {
    return board.ply == shape_.cells() || won(board);
  }

  /// A position's bytes are one number, high byte first: the first player's stones, and a marker
  /// bit on top of each column's stones.
  [[nodiscard]] Position encode(const Board& board) const;
  [[nodiscard]] Board decode(const Position& position) const;

  [[nodiscard]] Position mirror(const Position& position) const;

 private:
  /// Calls `work` with a number of the narrowest type that holds the board.
  auto with_bits(const auto& work) const;

  Shape shape_;
  int stride_;
  Cells bottom_ = 0;
  Cells all_ = 0;
  std::array<Cells, kMaxBits / (kLeastSide + 1)> columns_{};
};

}  // namespace firstmove::connect4
