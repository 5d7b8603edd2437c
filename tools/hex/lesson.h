// One line of what firstmove_hex_label writes and firstmove_hex_train reads.
#pragma once

#include <istream>
#include <ostream>
#include <string>

#include "solver/games/hex/rules.h"

namespace firstmove::hex {

/// A solved position, with the move that was first proven to win it and what the proof took.
struct Lesson {
  Shape shape;
  Board board;
  /// Negative in a lost position.
  Cell move = -1;
  Work work = 0;
};

inline std::ostream& operator<<(std::ostream& out, const Lesson& lesson) {
  std::string cells(lesson.shape.cells(), '.');
  for (const Cell cell : cells_in(lesson.board.of(kBlack))) cells[cell] = 'X';
  for (const Cell cell : cells_in(lesson.board.of(kWhite))) cells[cell] = 'O';
  return out << lesson.shape.width << ' ' << cells << ' ' << index_of(lesson.board.to_move) << ' '
             << lesson.move << ' ' << lesson.work << '\n';
}

inline std::istream& operator>>(std::istream& in, Lesson& lesson) {
  std::string cells;
  int mover = 0;
  if (!(in >> lesson.shape.width >> cells >> mover >> lesson.move >> lesson.work)) return in;
  lesson.shape.height = static_cast<int>(cells.size()) / lesson.shape.width;
  lesson.board = {.to_move = static_cast<Side>(mover)};
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (cells[cell] != '.') lesson.board.of(cells[cell] == 'X' ? kBlack : kWhite).set(cell);
  }
  return in;
}

}  // namespace firstmove::hex
