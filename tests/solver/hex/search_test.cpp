// Hex behind the engines: size classes, instruction sets, threads, budgets and facts from
// elsewhere.
#include "solver/games/hex/search.h"

#include <gtest/gtest.h>

#include <memory>

#include "solver/games/hex/explain/pairing.h"
#include "solver/games/hex/hex.h"
#include "solver/games/hex/witness.h"
#include "solver/registry.h"
#include "solver/solve.h"
#include "tests/support/plain_hex.h"

namespace firstmove::testing {
namespace {

using hex::Shape;

SearchResult search(const Game& game, const Position& position, SolverOptions options,
                    const SearchLimits& limits = {}) {
  options.memory = kLeastMemory;
  return game.make_solver(options)->make_searcher()->search({position, hex::kWin}, limits);
}

TEST(HexSearch, APositionKeepsItsWinnerInEverySizeClass) {
  const auto small = make_game("hex:6");
  std::mt19937_64 random(1);
  for (const Shape shape : {Shape{8, 8}, Shape{6, 19}, Shape{11, 11}, Shape{19, 19}}) {
    const auto large = make_game(hex::name_of(shape));
    const auto solver = large->make_solver({.memory = kLeastMemory});
    for (int round = 0; round < 12; ++round) {
      const HexBoard board = close_hex({6, 6}, 28 + (round / 2), random);
      const Fact fact = solve(*large, *solver, padded(board, shape).position(), Precision::value);
      EXPECT_EQ(fact.bounds.lo == hex::kWin, search(*small, board.position(), {}).move.has_value())
          << board;
    }
  }
}

/// Black has a chain of bridges down the board but for one stone, and White as many stones apart.
TEST(HexSearch, ALargeOpenBoardIsSolvedWhereAChainOfBridgesDecidesIt) {
  for (const int size : {11, 19}) {
    const auto game = make_game("hex:" + std::to_string(size));
    HexBoard board = HexBoard::of({size, size}, game->start());
    for (int row = 1; row < size; row += 2) {
      board.cells[(row * size) + size - 2 - (row / 2)] = row == 5 ? '.' : 'X';
      board.cells[(row * size) + 1] = 'O';
    }
    const SearchResult result = search(*game, board.position(), {}, {.budget = 10});
    ASSERT_EQ(result.bounds.lo, hex::kWin);
    const hex::CellSet carrier =
        hex::carrier_in(hex::Rules({size, size}), board.board(), result.witness);
    EXPECT_LE(carrier.count(), 2 * size);
    const HexBoard cut =
        board.after(hex::cell_of(result.move.value_or(Move{}))).given_to('O', carrier);
    const hex::Rules rules(board.shape());
    EXPECT_EQ(hex::find_pairing(rules, cut.board(), hex::kBlack,
                                {rules.empty(cut.board()), {}, true, 1000}, StopToken())
                  .existence,
              hex::Existence::found);
  }
}

TEST(HexSearch, EveryInstructionSetSearchesTheSameNodes) {
  for (const auto& [name, moves] : {std::pair{"hex:7", "d2"}, std::pair{"hex:9", "e5 d6 c7 f4"}}) {
    const auto game = make_game(name);
    const Position position = game->parse(moves, {}).position;
    const SearchLimits limits{.budget = 400, .costly = 1};
    const SearchResult usual = search(*game, position, {.isa = Isa::baseline}, limits);
    EXPECT_GT(usual.facts.size(), 5);
    for (const Isa isa : supported_isas()) {
      EXPECT_EQ(search(*game, position, {.isa = isa}, limits).facts, usual.facts) << name_of(isa);
    }
  }
}

TEST(HexSearch, RunningOutOfBudgetProvesNothing) {
  const auto game = make_game("hex:8");
  for (const Engine engine : {Engine::alpha_beta, Engine::proof_number}) {
    const SearchResult result =
        search(*game, game->parse("a4", {}).position, {.engine = engine}, {.budget = 100});
    EXPECT_EQ(result.bounds, Interval{});
    EXPECT_FALSE(result.move.has_value());
  }
}

TEST(HexSearch, FoldedFactsSaveTheirSearchWithOrWithoutWitnesses) {
  const auto game = make_game("hex:6");
  const Position position = game->parse("f4", {}).position;
  const SearchResult first = search(*game, position, {}, {.costly = 2});
  for (const bool witnesses : {true, false}) {
    const auto solver = game->make_solver({.memory = kLeastMemory});
    const auto searcher = solver->make_searcher();
    for (Fact fact : first.facts) {
      if (!witnesses) fact.witness.clear();
      searcher->learn(folded(*game, fact));
    }
    const SearchResult again = searcher->search({position, hex::kWin}, {});
    EXPECT_EQ(again.bounds, first.bounds);
    EXPECT_LT(again.work * (witnesses ? 5 : 1), first.work) << witnesses;
  }
}

TEST(HexSearch, ThreadsOfBothEnginesAgreeWithOneThread) {
  const auto game = make_game("hex:6");
  const auto alone = game->make_solver({.memory = kLeastMemory});
  for (const Engine engine : {Engine::alpha_beta, Engine::proof_number}) {
    const auto solver =
        game->make_solver({.engine = engine, .memory = kLeastMemory, .shared = true});
    for (const char* moves : {"a2", "f1", "b2", "e1", "f3", "a1 f6", "c1 a4"}) {
      const Fact fact = solve(*game, *solver, game->parse(moves, {}).position, Precision::value, 3);
      EXPECT_EQ(fact.bounds, solve(*game, *alone, fact.position, Precision::value).bounds) << moves;
      if (!fact.move) continue;
      EXPECT_EQ(
          solve(*game, *alone, game->play(fact.position, *fact.move), Precision::value).bounds.hi,
          hex::kLoss);
    }
  }
}

TEST(HexSearch, OnlyOpenPositionsOfLargeBoardsAreOutOfReach) {
  const auto out_of_reach = [](const char* name, const char* moves) {
    const auto game = make_game(name);
    return game->out_of_reach(game->parse(moves, {}).position);
  };
  EXPECT_TRUE(out_of_reach("hex:11", ""));
  EXPECT_FALSE(out_of_reach("hex:8", ""));
  EXPECT_FALSE(out_of_reach("hex:11", "j2 a1 i4 a2 h6 a3 g8 a4 f10 a5"));
}

}  // namespace
}  // namespace firstmove::testing
