// Random Hex positions that look a little like play: near the centre, and near the last move.
#pragma once

#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "solver/games/hex/notation.h"
#include "solver/games/hex/rules.h"

namespace firstmove::hex {

struct RandomGame {
  Board board;
  std::string moves;
};

/// The game is not over.
inline RandomGame play_at_random(const Rules& rules, int stones, std::mt19937_64& random) {
  const Shape shape = rules.shape();
  const auto square = [](double x, double y) { return (x * x) + (x * y) + (y * y); };
  // Some games keep to the centre, and others spread over the board.
  const double spread = shape.width * std::exp(std::uniform_real_distribution(0.0, 2.5)(random));
  RandomGame game;
  for (Cell last = -1; stones > 0; --stones) {
    const std::vector<Cell> cells = cells_in(rules.empty(game.board));
    std::vector<double> weights;
    for (const Cell cell : cells) {
      const int x = shape.column(cell);
      const int y = shape.row(cell);
      const bool near = last >= 0 && square(x - shape.column(last), y - shape.row(last)) <= 3;
      const double out = square(x - ((shape.width - 1) / 2.0), y - ((shape.height - 1) / 2.0));
      weights.push_back(std::exp(-out / spread) * (near ? 3 : 1));
    }
    last = cells[std::discrete_distribution(weights.begin(), weights.end())(random)];
    const Board next = Rules::play(game.board, last);
    if (rules.winner(next)) break;
    game = {next, game.moves + (game.moves.empty() ? "" : " ") + cell_text(shape, last)};
  }
  return game;
}

}  // namespace firstmove::hex
