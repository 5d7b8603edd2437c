// The full-width search against a plain one, with each shortcut alone and with all together.
#include <gtest/gtest.h>

#include <algorithm>

#include "solver/back_up.h"
#include "solver/games/connect/connect.h"
#include "solver/games/connect/full_search/blocking.h"
#include "solver/registry.h"
#include "solver/solve.h"
#include "tests/support/plain_connect.h"

namespace firstmove::connect {
namespace {

using testing::PlainConnect;
using testing::PlainConnectSolver;

constexpr Knowledge kNone{false, false, false, false, false, false, false, false, false};

Knowledge knowing_only(std::initializer_list<bool Knowledge::*> switches) {
  Knowledge knowledge = kNone;
  for (const auto each : switches) knowledge.*each = true;
  return knowledge;
}

void expect_true(const Rules& rules, PlainConnectSolver& plain, const Fact& fact) {
  const State state = rules.decode(fact.position);
  const PlainConnect board(rules.shape(), state);
  const Score score{plain.score(board)};
  ASSERT_TRUE(fact.bounds.lo <= score && score <= fact.bounds.hi) << board.cells << board.mover;
  if (fact.bounds.lo <= kLoss) return;
  const Stones turn(fact.move.value_or(Move{}));
  ASSERT_TRUE(within(turn.cells(), rules.empty(state))) << board.cells;
  ASSERT_NE(board.after(turn).mover, board.mover) << board.cells;
  ASSERT_GE(Score{plain.score(board, turn)}, fact.bounds.lo) << board.cells << board.mover;
}

struct Size {
  Shape shape;
  int empty;
};

class ConnectFullSearch : public ::testing::TestWithParam<Size> {};

TEST_P(ConnectFullSearch, EachShortcutAgreesWithThePlainSearch) {
  const Rules rules(GetParam().shape);
  std::mt19937_64 random(4);
  std::vector<Position> positions(100);
  for (Position& each : positions) {
    each = rules.encode(
        testing::random_state(rules, GetParam().empty - static_cast<int>(random() % 3), random));
  }
  using K = Knowledge;
  Knowledge engines_alone;
  engines_alone.prover = false;
  PlainConnectSolver plain;
  for (const Knowledge knowledge :
       {kNone, knowing_only({&K::dead_cells}), knowing_only({&K::forced_blocks}),
        knowing_only({&K::domination}), knowing_only({&K::potential}), knowing_only({&K::pairing}),
        knowing_only({&K::blocking_game}), knowing_only({&K::symmetry}),
        knowing_only({&K::dead_cells, &K::blocking_game, &K::private_pairs}), engines_alone,
        Knowledge{}}) {
    const auto game = make_game_with(rules.shape(), knowledge);
    for (const Engine engine : {Engine::alpha_beta, Engine::proof_number}) {
      const auto solver = game->make_solver({.engine = engine, .memory = kLeastMemory});
      const auto searcher = solver->make_searcher();
      for (const Position& position : positions) {
        Fact fact = bare_fact(*game, position);
        solve({&searcher, 1}, fact, Precision::exact);
        ASSERT_TRUE(fact.bounds.exact());
        ASSERT_NO_FATAL_FAILURE(expect_true(rules, plain, fact));
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Sizes, ConnectFullSearch,
                         ::testing::Values(Size{{3, 3, 3, 1, 1}, 9}, Size{{4, 3, 3, 1, 2}, 12},
                                           Size{{4, 4, 4, 1, 1}, 10}, Size{{4, 4, 4, 2, 1}, 10},
                                           Size{{5, 5, 4, 2, 2}, 9}, Size{{5, 4, 4, 1, 1}, 10},
                                           Size{{5, 5, 5, 3, 1}, 9}, Size{{9, 8, 4, 2, 1}, 7}),
                         [](const auto& each) { return std::to_string(each.index); });

/// With more empty cells than the plain search can take, the shortcuts that say who cannot win have
/// real work to do. They are held to a search without them.
TEST(ConnectBlocking, PotentialsPairingsAndTheBlockingGameHoldOnOpenerBoards) {
  std::mt19937_64 random(5);
  for (const auto& [shape, empty] : {Size{{5, 5, 4, 1, 1}, 17}, Size{{6, 6, 5, 2, 1}, 19}}) {
    const Rules rules(shape);
    const auto game = make_game_with(shape, {});
    const auto bare = make_game_with(
        shape,
        knowing_only({&Knowledge::dead_cells, &Knowledge::forced_blocks, &Knowledge::domination}));
    const auto solver = game->make_solver({.memory = kLeastMemory});
    const auto check = bare->make_solver({.memory = 16 * kMebibyte});
    for (int round = 0; round < 150; ++round) {
      const Position position = rules.encode(testing::random_state(rules, empty, random));
      ASSERT_EQ(solve(*game, *solver, position, Precision::exact).bounds,
                solve(*bare, *check, position, Precision::exact).bounds)
          << game->draw(position);
    }
  }
}

TEST(ConnectBlocking, ATurnOfTwoStonesNeedsGroupsOfThree) {
  const std::array<OneWord, 2> roads{0b00111, 0b11100};
  EXPECT_TRUE(Pairing<OneWord>::exists(roads, 1));
  EXPECT_FALSE(Pairing<OneWord>::exists(roads, 2));
  EXPECT_TRUE(Pairing<OneWord>::exists(std::array<OneWord, 2>{0b01111, 0b11110}, 2));
}

TEST(ConnectSearch, TheFactsOnTheWayAreTrueAndMayBeLearnt) {
  const Rules rules(Shape{5, 4, 4, 2, 1});
  const auto game = make_game_with(
      rules.shape(), knowing_only({&Knowledge::dead_cells, &Knowledge::blocking_game}));
  std::mt19937_64 random(6);
  PlainConnectSolver plain;
  std::size_t facts = 0;
  const auto pupil = game->make_solver({.memory = kLeastMemory});
  for (int round = 0; round < 40; ++round) {
    const Position position = rules.encode(testing::random_state(rules, 10, random));
    const auto solver = game->make_solver({.memory = kLeastMemory});
    for (const Score threshold : {kWin, kDraw}) {
      for (const Fact& fact :
           solver->make_searcher()->search({position, threshold}, {.costly = 3}).facts) {
        ASSERT_NO_FATAL_FAILURE(expect_true(rules, plain, fact));
        pupil->make_searcher()->learn(fact);
        ++facts;
      }
    }
    ASSERT_NO_FATAL_FAILURE(
        expect_true(rules, plain, solve(*game, *pupil, position, Precision::exact)));
  }
  EXPECT_GT(facts, 200);
}

TEST(ConnectSearch, SmallBoardsOfConnect6AreDrawnOnTwoThreads) {
  for (const char* name : {"connect6:6x6", "connect6:7x6", "connect6:7x7"}) {
    const auto game = make_game(name);
    const auto solver = game->make_solver({.memory = 16 * kMebibyte, .shared = true});
    EXPECT_EQ(solve(*game, *solver, game->start(), Precision::value, 2).bounds,
              (Interval{kDraw, kDraw}));
  }
}

TEST(ConnectSearch, ASpentBudgetProvesNothing) {
  for (const char* name : {"connect6", "connect6:9x9", "connect:8x8:k=5:p=1"}) {
    const auto game = make_game(name);
    const auto solver = game->make_solver({.memory = kLeastMemory});
    for (const Score threshold : {kWin, kDraw}) {
      const SearchResult result =
          solver->make_searcher()->search({game->start(), threshold}, {.budget = 2000});
      EXPECT_EQ(result.bounds, Interval{}) << name;
      EXPECT_LT(result.work, 2500) << name;
    }
  }
}

}  // namespace
}  // namespace firstmove::connect
