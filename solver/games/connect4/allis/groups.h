// A board as Allis and Allen see it: groups of four cells, and odd and even rows.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <vector>

#include "solver/games/connect4/rules.h"

namespace firstmove::connect4::allis {

// A single cell is a set with one member.

constexpr Cells successors(Cells cells) { return cells << 1U; }
constexpr Cells predecessors(Cells cells) { return cells >> 1U; }
constexpr Cells first_of(Cells cells) { return cells & (~cells + 1); }
constexpr bool meet(Cells a, Cells b) { return (a & b) != 0; }
constexpr bool contains(Cells whole, Cells part) { return (whole & part) == part; }
constexpr int index_of(Cells cell) { return count(cell - 1); }

/// The cells of a set, from the left and from the bottom, for a `for` loop.
struct Each {
  Cells rest;

  [[nodiscard]] Each begin() const { return *this; }
  [[nodiscard]] static Each end() { return {0}; }
  Cells operator*() const { return first_of(rest); }
  void operator++() { rest &= rest - 1; }
  friend bool operator==(Each, Each) = default;
};

/// A set of a board's groups, by their numbers. No board has more than 320 groups.
using GroupSet = std::bitset<320>;

/// Whether the rules of Allis and of Allen are meant for such a board.
constexpr bool applies_to(Shape shape) { return shape.line == kUsualLine && shape.height % 2 == 0; }

constexpr Side to_move(const Board& board) {
  return board.ply % 2 == 0 ? Side::first : Side::second;
}
inline Cells stones_of(const Board& board, Side side) {
  return side == to_move(board) ? board.mover : board.waiter();
}

/// The groups of one size of board. Rows count from 1, so the bottom row is odd.
class Groups {
 public:
  explicit Groups(Shape shape);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const std::vector<Cells>& all() const { return groups_; }
  [[nodiscard]] Cells even() const { return even_; }
  [[nodiscard]] Cells odd() const { return predecessors(even_); }
  [[nodiscard]] Cells cells() const { return even() | odd(); }

  /// Columns and rows count from 0 here.
  [[nodiscard]] int column_of(Cells cell) const { return index_of(cell) / stride(); }
  [[nodiscard]] int row_of(Cells cell) const { return index_of(cell) % stride(); }
  /// The whole columns of these cells, and the cells above them.
  [[nodiscard]] Cells columns_of(Cells cells) const;
  [[nodiscard]] Cells above(Cells cells) const;

  [[nodiscard]] Cells empty(const Board& board) const { return cells() & ~board.filled; }
  [[nodiscard]] Cells playable(const Board& board) const {
    return (board.filled + bottom_) & cells();
  }
  [[nodiscard]] Board play(const Board& board, Cells cell) const {
    return rules_.play(board, column_of(cell));
  }
  /// A cell with which the side to move completes a group, or none.
  [[nodiscard]] Cells winning_cell(const Board& board) const;

  /// The groups that have all of these cells, and those that have any.
  [[nodiscard]] GroupSet with_all(Cells cells) const;
  [[nodiscard]] GroupSet with_any(Cells cells) const;
  /// The groups that the side to move could still complete: Allis's problems.
  [[nodiscard]] GroupSet problems(const Board& board) const;
  [[nodiscard]] std::vector<Cells> members(const GroupSet& set) const;

 private:
  [[nodiscard]] int stride() const { return rules_.shape().height + 1; }

  Rules rules_;
  Cells bottom_ = 0;
  Cells even_ = 0;
  std::vector<Cells> groups_;
  std::array<GroupSet, kMaxBits> through_{};
};

}  // namespace firstmove::connect4::allis
