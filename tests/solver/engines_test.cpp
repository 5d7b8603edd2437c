#include <gtest/gtest.h>

#include <random>
#include <tuple>

#include "solver/registry.h"
#include "solver/solve.h"
#include "tests/support/plain_connect4.h"

namespace firstmove::testing {
namespace {

class Engines : public ::testing::TestWithParam<std::tuple<int, int, int>> {};

TEST_P(Engines, AgreeWithMinimaxOnEveryInstructionSet) {
  const auto [width, height, line] = GetParam();
  const PlainBoard start(width, height, line);
  const auto game = make_game(start.game_name());
  PlainMinimax minimax;
  for (const Isa isa : supported_isas()) {
    for (const Engine engine : {Engine::alpha_beta, Engine::proof_number}) {
      const auto solver = game->make_solver({.engine = engine, .memory = kLeastMemory, .isa = isa});
      std::mt19937_64 random(1);
      for (int round = 0; round < 60; ++round) {
        const PlainBoard board = random_position(start, 1 + (round % 13), random);
        SCOPED_TRACE(board.moves());
        const Fact fact =
            solve(*game, *solver, game->parse(board.moves(), {}).position, Precision::exact);
        const Score expected{minimax.score(board)};
        ASSERT_EQ(fact.bounds, (Interval{expected, expected}));
        if (fact.move) {
          ASSERT_EQ(minimax.score_of_move(board, static_cast<int>(*fact.move)), expected.value());
        }
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Sizes, Engines,
                         ::testing::Values(std::tuple{4, 4, 4}, std::tuple{7, 6, 4},
                                           std::tuple{8, 7, 4}, std::tuple{9, 5, 4},
                                           std::tuple{4, 13, 4}, std::tuple{13, 4, 4},
                                           std::tuple{8, 8, 4}, std::tuple{10, 7, 4},
                                           std::tuple{5, 4, 3}, std::tuple{7, 6, 5}));

}  // namespace
}  // namespace firstmove::testing
