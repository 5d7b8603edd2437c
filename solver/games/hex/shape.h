// The size of a Hex board, and where its cells lie.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <string_view>

#include "solver/core/score.h"

namespace firstmove::hex {

inline constexpr int kLeastSide = 2;
inline constexpr int kMostSide = 19;
inline constexpr int kMostCells = kMostSide * kMostSide;

/// Cells count row by row from a1, an acute corner. On 3x3:
///
///     0 1 2
///      3 4 5
///       6 7 8
using Cell = int;
using CellSet = std::bitset<kMostCells>;

inline constexpr Side kBlack = Side::first;
inline constexpr Side kWhite = Side::second;

constexpr std::size_t index_of(Side side) { return static_cast<std::size_t>(side); }

struct Step {
  int column = 0;
  int row = 0;
};

/// The way to each neighbour, in order round the cell. Steps `d` and `d + 3` are opposite.
inline constexpr std::array<Step, 6> kSteps{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};

/// Black joins the top row to the bottom one, and White the left column to the right one.
struct Shape {
  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr int cells() const { return width * height; }
  [[nodiscard]] constexpr bool square() const { return width == height; }
  [[nodiscard]] constexpr int column(Cell cell) const { return cell % width; }
  [[nodiscard]] constexpr int row(Cell cell) const { return cell / width; }

  [[nodiscard]] constexpr std::optional<Cell> cell_at(int column, int row) const {
    if (column < 0 || column >= width || row < 0 || row >= height) return std::nullopt;
    return (row * width) + column;
  }

  [[nodiscard]] constexpr std::optional<Cell> beside(Cell cell, Step step) const {
    return cell_at(column(cell) + step.column, row(cell) + step.row);
  }

  /// Edge 0 is the top or the left one, and edge 1 the bottom or the right one.
  [[nodiscard]] constexpr bool touches(Cell cell, Side side, int edge) const {
    return side == kBlack ? row(cell) == edge * (height - 1) : column(cell) == edge * (width - 1);
  }

  /// After a half turn of the board.
  [[nodiscard]] constexpr Cell rotated(Cell cell) const { return cells() - 1 - cell; }
  /// After a flip of a square board about its long diagonal.
  [[nodiscard]] constexpr Cell transposed(Cell cell) const {
    return (column(cell) * width) + row(cell);
  }
};

/// Reads ":7" or ":6x5" (width x height). Throws InputError.
Shape parse_shape(std::string_view parameters);

/// "hex:7" or "hex:6x5".
std::string name_of(Shape shape);

}  // namespace firstmove::hex
