// The five numbers of Connect(m,n,k,p,q), and the numbering of its cells.
#pragma once

#include <string>
#include <string_view>

#include "solver/core/score.h"
#include "solver/games/bits.h"

namespace firstmove::connect {

/// Cells go up each column in turn, so that they sort by column and then by row.
using Cell = int;
using Cells = SixWords;

inline constexpr int kMaxSide = 19;
inline constexpr int kMaxCells = kMaxSide * kMaxSide;
/// The most stones in one turn. More would not fit in a `Move`.
inline constexpr int kMaxTurn = 3;

inline constexpr Score kWin{1};
inline constexpr Score kLoss{-1};

struct Shape {
  int width = kMaxSide;
  int height = kMaxSide;
  /// A row of k or more stones wins.
  int k = 6;
  /// The stones of a turn, and of the first turn.
  int p = 2;
  int q = 1;

  [[nodiscard]] int cells() const { return width * height; }
  [[nodiscard]] int column(Cell cell) const { return cell / height; }
  [[nodiscard]] int row(Cell cell) const { return cell % height; }
  [[nodiscard]] Cell at(int x, int y) const { return (x * height) + y; }
  [[nodiscard]] bool holds(int x, int y) const {
    return x >= 0 && x < width && y >= 0 && y < height;
  }
};

constexpr int index(Side side) { return static_cast<int>(side); }

/// Reads what follows "connect6" or "connect" in a game's name. Throws InputError.
Shape parse_shape(std::string_view family, std::string_view parameters);

std::string name_of(Shape shape);

}  // namespace firstmove::connect
