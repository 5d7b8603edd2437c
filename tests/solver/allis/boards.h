// Boards and cells for the tests of Allis's rules, from text and from plain boards.
#pragma once

#include <string_view>

#include "solver/games/cell_names.h"
#include "solver/games/connect4/allis/groups.h"
#include "solver/games/connect4/notation.h"
#include "solver/registry.h"
#include "tests/support/plain_connect4.h"

namespace firstmove::connect4::allis {

inline Board board_after(const Groups& groups, std::string_view moves) {
  return groups.rules().decode(
      firstmove::make_game(name_of(groups.rules().shape()))->parse(moves, {}).position);
}

inline Cells cells_at(const Groups& groups, std::string_view names) {
  const Shape shape = groups.rules().shape();
  Cells cells = 0;
  for (const std::string& name : words_in(names)) {
    const auto [column, row] = parse_coordinates(name, {shape.width - 1, shape.height - 1});
    cells |= groups.rules().cell(column, row);
  }
  return cells;
}

/// One in which the side to move cannot win at once.
inline testing::PlainBoard quiet_position(Shape shape, int empty_cells, std::mt19937_64& random) {
  while (true) {
    auto board = testing::random_position({shape.width, shape.height}, empty_cells, random);
    if (!can_win_at_once(board)) return board;
  }
}

}  // namespace firstmove::connect4::allis
