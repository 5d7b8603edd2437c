// How a slot's result is written across the planes of a block.
//
// Code 0 is a position that is already won, or that the root does not lead to. So if a move from a
// reachable, unfinished position leads to code 0, that move has met the win condition.
//
//   value, 2 planes:  1 the first player wins, 2 the second, 3 a draw
//   exact:            a number that is higher the better the result is for the first player: the
//                     layer in which the second wins, then a draw, then the first's wins, slowest
//                     first
#pragma once

#include <bit>
#include <optional>

#include "solver/core/score.h"

namespace firstmove::retrograde {

struct Result {
  Winner winner = Winner::unknown;
  /// The layer in which the game ends, if the table is exact.
  std::optional<int> end{};

  friend bool operator==(const Result&, const Result&) = default;
};

struct Codes {
  Precision precision;
  /// The last layer.
  int last;

  [[nodiscard]] bool exact() const { return precision == Precision::exact; }
  [[nodiscard]] int planes() const {
    return exact() ? static_cast<int>(std::bit_width(win(Side::first, 1))) : 2;
  }
  [[nodiscard]] unsigned draw() const { return exact() ? last + 1 : 3; }
  [[nodiscard]] unsigned win(Side side, int layer) const {
    if (!exact()) return side == Side::first ? 1 : 2;
    return side == Side::first ? (2 * draw()) - layer : layer;
  }

  /// The result that a code of an exact tablebase stands for.
  [[nodiscard]] Result result(unsigned code) const {
    if (code == 0) return {};
    if (code == draw()) return {Winner::draw, last};
    return code > draw() ? Result{Winner::first, (2 * draw()) - code}
                         : Result{Winner::second, code};
  }
};

}  // namespace firstmove::retrograde
