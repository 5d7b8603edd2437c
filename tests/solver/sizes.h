// The boards that the solver is tested on: every size class, and its edges.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <ostream>
#include <random>
#include <string>

#include "solver/game.h"
#include "solver/games/connect4/kernel/kernel.h"
#include "tests/support/plain_connect4.h"

namespace firstmove::testing {

struct Size {
  connect4::Shape shape;
  /// The empty cells of test positions. Games with short lines end early, and the oracle is slow
  /// on wide boards.
  int fewest = 1;
  int most = 16;

  [[nodiscard]] PlainBoard start() const { return {shape.width, shape.height, shape.line}; }

  /// Takes each number of empty cells in turn.
  PlainBoard position(int round, std::mt19937_64& random) const {
    return random_position(start(), most - (round % (most - fewest + 1)), random);
  }

  [[nodiscard]] std::string name() const {
    return std::to_string(shape.width) + "x" + std::to_string(shape.height) + "k" +
           std::to_string(shape.line);
  }

  friend std::ostream& operator<<(std::ostream& out, const Size& size) {
    return out << size.name();
  }
};

inline constexpr std::array kSizes{
    // A byte a column.
    Size{{4, 4}}, Size{{5, 4}, 1, 20}, Size{{4, 5}, 1, 20}, Size{{5, 5}, 1, 18},
    Size{{7, 6}, 1, 18}, Size{{6, 7}, 1, 18}, Size{{8, 4}}, Size{{8, 7}},
    // One word.
    Size{{9, 5}}, Size{{9, 6}}, Size{{12, 4}, 1, 14}, Size{{7, 8}}, Size{{4, 15}, 1, 20},
    // Two words.
    Size{{8, 8}}, Size{{10, 7}}, Size{{13, 4}, 1, 14}, Size{{25, 4}, 1, 13}, Size{{16, 7}, 1, 14},
    Size{{5, 13}, 1, 18}, Size{{4, 31}, 1, 20},
    // Any line.
    Size{{4, 4, 2}, 12, 16}, Size{{5, 4, 3}, 8, 20}, Size{{4, 7, 3}, 16, 28},
    Size{{7, 6, 5}, 1, 14}, Size{{8, 5, 6}, 1, 13}, Size{{4, 9, 6}}};

inline std::string size_name(const ::testing::TestParamInfo<Size>& info) {
  return info.param.name();
}

inline Position position_of(const Game& game, const PlainBoard& board) {
  return game.parse(board.moves(), {}).position;
}

/// Calls `visit` with the narrowest size class that holds the board.
void with_size_class(connect4::Shape shape, auto visit) {
  if (shape.line != connect4::kUsualLine) {
    visit(connect4::AnyLine{});
  } else if (shape.width <= 8 && shape.height < 8) {
    visit(connect4::ByteColumns{});
  } else if (shape.bits() <= 64) {
    visit(connect4::OneWord{});
  } else {
    visit(connect4::TwoWords{});
  }
}

}  // namespace firstmove::testing
