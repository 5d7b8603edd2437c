// Both engines, from the question to the answer, against the plain twins.
#include <gtest/gtest.h>

#include <random>
#include <set>
#include <vector>

#include "solver/registry.h"
#include "solver/solve.h"
#include "tests/solver/oracle.h"
#include "tests/solver/sizes.h"

namespace firstmove::testing {
namespace {

constexpr std::array kEngines{Engine::alpha_beta, Engine::proof_number};

class Engines : public ::testing::TestWithParam<Size> {
 protected:
  [[nodiscard]] std::vector<PlainBoard> boards(int count) {
    std::vector<PlainBoard> found;
    found.reserve(count);
    for (int round = 0; round < count; ++round) found.push_back(GetParam().position(round, random));
    return found;
  }

  void expect_solved(Solver& solver, const PlainBoard& board, Precision precision) {
    SCOPED_TRACE(board.moves());
    const Fact fact = solve(*game, solver, position_of(*game, board), precision);
    const Score expected{oracle.score(board)};
    ASSERT_TRUE(fact.bounds.settles(precision));
    ASSERT_LE(fact.bounds.lo.value(), expected.value());
    ASSERT_GE(fact.bounds.hi.value(), expected.value());
    // Without a move, every move must do.
    for (const Move move : fact.move ? std::vector{*fact.move} : game->legal_moves(fact.position)) {
      ASSERT_TRUE(board.has_room(static_cast<int>(move)));
      ASSERT_TRUE(oracle.move_reaches(board, static_cast<int>(move), fact.bounds.lo.value()));
    }
  }

  std::unique_ptr<Game> game = make_game(GetParam().start().game_name());
  std::mt19937_64 random{1};
  Oracle oracle;
};

TEST_P(Engines, HaveAnOracleThatAgreesWithMinimax) {
  PlainMinimax minimax;
  for (const PlainBoard& board : boards(40)) {
    if (board.empty_cells() > 11 && board.line() > 2) continue;
    ASSERT_EQ(oracle.score(board), minimax.score(board)) << board.moves();
  }
}

TEST_P(Engines, FindTheScoreAndAMoveOnEveryInstructionSet) {
  const std::vector<PlainBoard> all = boards(80);
  for (const Isa isa : supported_isas()) {
    for (const Engine engine : kEngines) {
      for (const Precision precision : {Precision::value, Precision::exact}) {
        const auto solver =
            game->make_solver({.engine = engine, .memory = kLeastMemory, .isa = isa});
        for (const PlainBoard& board : all) {
          ASSERT_NO_FATAL_FAILURE(expect_solved(*solver, board, precision));
        }
      }
    }
  }
}

TEST_P(Engines, SearchTheSameNodesOnEveryInstructionSet) {
  const std::vector<PlainBoard> all = boards(20);
  for (const Engine engine : kEngines) {
    std::set<Work> counts;
    for (const Isa isa : supported_isas()) {
      const auto solver = game->make_solver({.engine = engine, .memory = kLeastMemory, .isa = isa});
      Work work = solver->make_searcher()->search({game->start(), kDraw}, {.budget = 2000}).work;
      for (const PlainBoard& board : all) {
        work += solve(*game, *solver, position_of(*game, board), Precision::exact).work;
      }
      counts.insert(work);
    }
    EXPECT_EQ(counts.size(), 1);
  }
}

TEST_P(Engines, ExpandAQuestionWithoutLosingItsAnswer) {
  for (const PlainBoard& board : boards(40)) {
    const int score = oracle.score(board);
    for (const int threshold : {score, score + 1}) {
      SCOPED_TRACE(board.moves() + " at " + std::to_string(threshold));
      const Expansion expansion = game->expand({position_of(*game, board), Score{threshold}}, 99);
      const int bound = expansion.bound.value();
      ASSERT_EQ(expansion.move.has_value(), bound >= threshold);
      if (expansion.move) {
        ASSERT_TRUE(oracle.move_reaches(board, static_cast<int>(*expansion.move), bound));
        continue;
      }
      for (const Move move : game->legal_moves(position_of(*game, board))) {
        if (std::ranges::count(expansion.moves, move) != 0) continue;
        ASSERT_FALSE(oracle.move_reaches(board, static_cast<int>(move), bound + 1));
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Sizes, Engines, ::testing::ValuesIn(kSizes), size_name);

TEST(WholeBoards, HaveTheScoresThatPlainSearchGives) {
  for (const Size size : {Size{{4, 4}}, Size{{5, 4}}, Size{{4, 5}}, Size{{4, 6}}, Size{{4, 4, 3}},
                          Size{{6, 5, 3}}, Size{{5, 4, 5}}}) {
    const auto game = make_game(size.start().game_name());
    const Score expected{Oracle().score(size.start())};
    for (const Engine engine : kEngines) {
      const auto solver = game->make_solver({.engine = engine, .memory = kLeastMemory});
      EXPECT_EQ(solve(*game, *solver, game->start(), Precision::exact).bounds,
                (Interval{expected, expected}))
          << size;
    }
  }
}

TEST(NextThreshold, AlwaysAsksAnOpenQuestion) {
  for (int lo = -64; lo < 64; ++lo) {
    for (int hi = lo + 1; hi <= 64; ++hi) {
      const Interval bounds{Score{lo}, Score{hi}};
      ASSERT_FALSE(bounds.settles(next_threshold(bounds))) << lo << " to " << hi;
    }
  }
}

}  // namespace
}  // namespace firstmove::testing
