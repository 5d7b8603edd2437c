#include "solver/games/connect4/rules.h"

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <string>

namespace firstmove::connect4 {
namespace {

template <class Bits>
bool has_run(Bits stones, int stride, int length) {
  for (const int step : {1, stride - 1, stride, stride + 1}) {
    Bits starts = stones;
    for (int run = 1; run < length; ++run) starts &= starts >> step;
    if (starts != 0) return true;
  }
  return false;
}

}  // namespace

Rules::Rules(Shape shape) : shape_(shape), stride_(shape.height + 1) {
  for (int column = 0; column < shape.width; ++column) {
    columns_[column] = cell(column, shape.height) - cell(column, 0);
    bottom_ |= cell(column, 0);
    all_ |= columns_[column];
  }
}

bool Rules::has_line(Cells stones) const {
  // A batch of endgames spends as long on its rules as on its search, and one word is faster.
  return stones >> 64U == 0 ? has_run(static_cast<std::uint64_t>(stones), stride_, shape_.line)
                            : has_run(stones, stride_, shape_.line);
}

Position Rules::encode(const Board& board) const {
  Cells code = board.first() | (board.filled + bottom_);
  Position position{std::string(static_cast<std::size_t>(shape_.bits() + 7) / 8, '\0')};
  for (char& byte : std::views::reverse(position.bytes)) {
    byte = static_cast<char>(code);
    code >>= 8U;
  }
  return position;
}

Board Rules::decode(const Position& position) const {
  Cells code = 0;
  for (const char byte : position.bytes) code = code << 8U | static_cast<unsigned char>(byte);
  // The filled cells are those below each column's marker. `within` holds the cells that have at
  // least `step` more cells of their own column above them, the spare one included.
  Cells filled = (code >> 1U) & all_;
  Cells within = all_;
  for (int step = 1; step < shape_.height; step *= 2) {
    filled |= (filled >> step) & within;
    within &= within >> step;
  }
  const int ply = count(filled);
  const Cells first = code & filled;
  return {ply % 2 == 0 ? first : first ^ filled, filled, ply};
}

Board Rules::mirror(const Board& board) const {
  Board image{.ply = board.ply};
  for (int column = 0; column < shape_.width; ++column) {
    const int from = column * stride_;
    image.mover = image.mover << stride_ | ((board.mover >> from) & columns_[0]);
    image.filled = image.filled << stride_ | ((board.filled >> from) & columns_[0]);
  }
  return image;
}

}  // namespace firstmove::connect4
