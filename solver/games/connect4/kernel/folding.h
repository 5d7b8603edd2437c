// Keys that positions with the same future share: dead stones and mirror images are folded away.
#pragma once

#include "solver/games/connect4/kernel/grid.h"

namespace firstmove::connect4::FIRSTMOVE_ISA {

template <class C>
struct Folding {
  Boards<C> key;
  /// The cells of the lines that each side can still complete; the enemy's may include more.
  Boards<C> own_live;
  Boards<C> enemy_live;
};

/// The rules are the same from left to right as from right to left.
template <class C, class V = Boards<C>>
V mirror(const Grid<C>& grid, V cells) {
  const int width = grid.geometry().shape.width;
  if constexpr (C::kStride == 8) {
    return reverse_bytes(cells) >> (8 * (8 - width));
  } else {
    const V column = spread((typename C::Bits{1} << grid.stride()) - 1);
    V image = cells & column;
    for (int done = 1; done < width; ++done) {
      cells = cells >> grid.stride();
      image = image << grid.stride() | (cells & column);
    }
    return image;
  }
}

/// `own` are the stones of the side that has just moved, and `ply` counts all stones. `fatal` are
/// the cells that both sides threaten: whoever plays one wins, so nothing above it is ever played.
///
/// A position's future depends only on its filled cells and on the lines that each side can still
/// complete, each of which has an empty cell. An own stone in none of its owner's lines is dead: it
/// only blocks. It is handed to the enemy, unless it lies in such a line that has no live own
/// stone, for it may be what blocks that one. So both sides keep exactly the lines that they had,
/// those that make the fatal cells among them.
///
/// The key is the own stones that remain, and a marker on top of each column.
template <class C, class V = Boards<C>>
Folding<C> fold(const Grid<C>& grid, V own, V filled, V fatal, int ply) {
  const V board = grid.board() & ~grid.above(fatal);
  const V own_live = grid.in_open_lines(board & (own | ~filled), filled);
  const V enemy_live = grid.in_open_lines(board & ~(own & own_live), filled);
  const V key = (own & (own_live | enemy_live)) | (filled + grid.bottom());
  // Mirror images seldom meet late in a game, where only a cheap mirror pays.
  const bool mirrored = C::kStride == 8 || 3 * ply < grid.geometry().cells;
  return {mirrored ? lesser(key, mirror(grid, key)) : key, own_live, enemy_live};
}

}  // namespace firstmove::connect4::FIRSTMOVE_ISA
