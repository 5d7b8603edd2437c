// Works out a board's masks and cell features for one size class.
#pragma once

#include <array>
#include <cstdlib>
#include <utility>

#include "solver/games/connect4/kernel/kernel.h"

namespace firstmove::connect4 {

inline int lines_through(Shape shape, int column, int row) {
  const auto on_board = [&](int c, int r) {
    return c >= 0 && c < shape.width && r >= 0 && r < shape.height;
  };
  constexpr std::array<std::pair<int, int>, 4> kDirections{{{0, 1}, {1, -1}, {1, 0}, {1, 1}}};
  int lines = 0;
  for (const auto& [right, up] : kDirections) {
    for (int back = 0; back < shape.line; ++back) {
      const int on = shape.line - 1 - back;
      if (on_board(column - (back * right), row - (back * up)) &&
          on_board(column + (on * right), row + (on * up))) {
        ++lines;
      }
    }
  }
  return lines;
}

template <class C>
Geometry<C> make_geometry(Shape shape, const Weights& weights) {
  using Bits = typename C::Bits;
  Geometry<C> g{.shape = shape,
                .stride = C::kStride != 0 ? C::kStride : shape.height + 1,
                .cells = shape.cells(),
                .weights = weights};
  for (int column = 0; column < shape.width; ++column) {
    g.bottom |= Bits{1} << (column * g.stride);
    for (int row = 0; row < shape.height; ++row) {
      const int bit = (column * g.stride) + row;
      const bool top = (shape.height - row) % 2 == 1;
      if (top) g.top_cells |= Bits{1} << bit;
      const auto note = [&](Feature feature, int value) {
        g.cell_features[bit][feature - kOnTopCell] = static_cast<std::uint8_t>(value);
      };
      note(kOnTopCell, top ? 1 : 0);
      note(kLinesThrough, lines_through(shape, column, row));
      note(kOffCentre, std::abs((2 * column) + 1 - shape.width));
      note(kRowsAbove, shape.height - 1 - row);
    }
  }
  g.guard = g.bottom << shape.height;
  g.board = g.guard - g.bottom;
  return g;
}

}  // namespace firstmove::connect4
