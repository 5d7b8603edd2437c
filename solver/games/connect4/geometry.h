// Works out a board's masks and cell priorities for one size class.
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
      for (int role = 0; role < kRoles; ++role) {
        const auto& w = weights[role];
        g.cell_priority[role][bit] = static_cast<std::int16_t>(
            (top ? w[kOnTopCell] : 0) + (w[kLinesThrough] * lines_through(shape, column, row)) +
            (w[kOffCentre] * std::abs((2 * column) + 1 - shape.width)) + (w[kRow] * row));
      }
    }
  }
  g.guard = g.bottom << shape.height;
  g.board = g.guard - g.bottom;
  return g;
}

}  // namespace firstmove::connect4
