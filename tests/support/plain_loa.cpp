#include "tests/support/plain_loa.h"

#include <array>
#include <bit>
#include <utility>

namespace firstmove::testing {
namespace {

constexpr std::array<std::pair<int, int>, 8> kWays{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// Empty off the largest board.
Squares at(int x, int y) {
  return x < 0 || y < 0 || x > 7 || y > 7 ? 0 : Squares{1} << ((8 * y) + x);
}

void remove_group(Squares& pieces, int x, int y) {
  if ((pieces & at(x, y)) == 0) return;
  pieces ^= at(x, y);
  for (const auto& [right, up] : kWays) remove_group(pieces, x + right, y + up);
}

bool one_group(Squares pieces) {
  const int square = std::countr_zero(pieces);
  remove_group(pieces, square % 8, square / 8);
  return pieces == 0;
}

}  // namespace

std::optional<int> PlainLoa::outcome(Pieces pieces) const {
  const bool own = one_group(pieces.own);
  const bool other = one_group(pieces.other);
  if (own && other) return both_to_mover ? -1 : 0;
  if (own || other) return own ? 1 : -1;
  return std::nullopt;
}

std::vector<Pieces> PlainLoa::children(Pieces pieces) const {
  std::vector<Pieces> all;
  all.reserve(32);
  for (Squares rest = pieces.own; rest != 0; rest &= rest - 1) {
    const int x = std::countr_zero(rest) % 8;
    const int y = std::countr_zero(rest) / 8;
    for (const auto& [right, up] : kWays) {
      int length = 0;
      for (int step = 1 - size; step < size; ++step)
        length +=
            ((pieces.own | pieces.other) & at(x + (step * right), y + (step * up))) != 0 ? 1 : 0;
      Squares over = 0;
      for (int step = 1; step < length; ++step) over |= at(x + (step * right), y + (step * up));
      const Squares to = at(x + (length * right), y + (length * up));
      const bool inside = to != 0 && x + (length * right) < size && y + (length * up) < size;
      if (inside && (over & pieces.other) == 0 && (to & pieces.own) == 0)
        all.push_back({pieces.other & ~to, pieces.own ^ at(x, y) ^ to});
    }
  }
  if (all.empty()) all.push_back({pieces.other, pieces.own});
  return all;
}

}  // namespace firstmove::testing
