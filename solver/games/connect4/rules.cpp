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

template <class Bits>
Bits code_of(const Position& position) {
  Bits code = 0;
  for (const char byte : position.bytes) code = code << 8U | static_cast<unsigned char>(byte);
  return code;
}

template <class Bits>
Position position_of(Bits code, Shape shape) {
  Position position{std::string(static_cast<std::size_t>(shape.bits() + 7) / 8, '\0')};
  for (char& byte : std::views::reverse(position.bytes)) {
    byte = static_cast<char>(code);
    code >>= 8U;
  }
  return position;
}

template <class Bits>
Board board_of(Bits code, Bits all, int height) {
  // The filled cells are those below each column's marker. `within` holds the cells that have at
  // least `step` more cells of their own column above them, the spare one included.
  Bits filled = (code >> 1U) & all;
  Bits within = all;
  for (int step = 1; step < height; step *= 2) {
    filled |= (filled >> step) & within;
    within &= within >> step;
  }
  const int ply = count(filled);
  const Bits first = code & filled;
  return {ply % 2 == 0 ? first : first ^ filled, filled, ply};
}

template <class Bits>
Bits mirrored(Bits bits, Shape shape) {
  const int stride = shape.height + 1;
  const Bits column = (Bits{1} << stride) - 1;
  Bits image = 0;
  for (int done = 0; done < shape.width; ++done, bits >>= stride)
    image = image << stride | (bits & column);
  return image;
}

}  // namespace

Rules::Rules(Shape shape) : shape_(shape), stride_(shape.height + 1) {
  for (int column = 0; column < shape.width; ++column) {
    columns_[column] = cell(column, shape.height) - cell(column, 0);
    bottom_ |= cell(column, 0);
    all_ |= columns_[column];
  }
}

// A batch of endgames spends as long on its rules as on its search, and one word is faster.
auto Rules::with_bits(const auto& work) const {
  return shape_.bits() <= 64 ? work(std::uint64_t{}) : work(Cells{});
}

bool Rules::has_line(Cells stones) const {
  return with_bits(
      [&]<class Bits>(Bits) { return has_run(static_cast<Bits>(stones), stride_, shape_.line); });
}

Position Rules::encode(const Board& board) const {
  const Cells code = board.first() | (board.filled + bottom_);
  return with_bits([&]<class Bits>(Bits) { return position_of(static_cast<Bits>(code), shape_); });
}

Board Rules::decode(const Position& position) const {
  return with_bits([&]<class Bits>(Bits) {
    return board_of(code_of<Bits>(position), static_cast<Bits>(all_), shape_.height);
  });
}

Position Rules::mirror(const Position& position) const {
  return with_bits([&]<class Bits>(Bits) {
    return position_of(mirrored(code_of<Bits>(position), shape_), shape_);
  });
}

}  // namespace firstmove::connect4
