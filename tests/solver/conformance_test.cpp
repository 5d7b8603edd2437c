// What the pipeline relies on in every game. A new game adds a small size of itself at the end.
#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "solver/back_up.h"
#include "solver/registry.h"
#include "solver/sample.h"
#include "solver/solve.h"
#include "tests/support/truth.h"

namespace firstmove::testing {
namespace {

struct Case {
  std::string game;
  /// From here on, minimax is quick.
  int least_plies;
  int most_plies;
};

class Conformance : public ::testing::TestWithParam<Case> {
 protected:
  Conformance() {
    Sampler sampler(*game, 7);
    lines.resize(60);
    std::ranges::generate(
        lines, [&] { return sampler.next(GetParam().least_plies, GetParam().most_plies); });
  }

  std::unique_ptr<Game> game = make_game(GetParam().game);
  Truth truth{*game};
  std::vector<Line> lines;
};

TEST_P(Conformance, NamesAndLinesReadBack) {
  EXPECT_EQ(make_game(game->name())->name(), game->name());
  for (const Line& line : lines) {
    EXPECT_EQ(game->parse(line.moves, {}).position, line.position);
    EXPECT_EQ(game->parse(game->literary(line.moves), {}).moves, line.moves);
    const Position image = game->fold(line.position).position;
    EXPECT_EQ(game->parse(game->moves_to(image), {}).position, image);
  }
}

TEST_P(Conformance, FoldingKeepsTheScoreOfEveryMove) {
  for (const Line& line : lines) {
    const Folded image = game->fold(line.position);
    EXPECT_EQ(game->fold(image.position).position, image.position);
    for (const Move move : game->legal_moves(line.position)) {
      const Move folded = game->fold(move, image.symmetry);
      EXPECT_EQ(game->unfold(folded, image.symmetry), move);
      EXPECT_EQ(game->fold(game->play(image.position, folded)).position,
                game->fold(game->play(line.position, move)).position);
      EXPECT_EQ(truth.of(image.position, folded), truth.of(line.position, move));
    }
  }
}

TEST_P(Conformance, EveryMoveScoresWithinTheLimits) {
  for (const Line& line : lines) {
    const Interval limits = game->limits(line.position);
    const std::vector<Move> moves = game->legal_moves(line.position);
    EXPECT_EQ(std::ranges::count(moves, game->stubborn_move(line.position)), 1);
    for (const Move move : moves) {
      EXPECT_GE(truth.of(line.position, move), limits.lo);
      EXPECT_LE(truth.of(line.position, move), limits.hi);
    }
  }
}

void check_expansion(const Game& game, Truth& truth, const Question& question) {
  const Expansion expansion = game.expand(question, game.legal_moves(question.position).size());
  const std::vector<Move>& yielded = expansion.moves;
  EXPECT_TRUE(
      std::ranges::equal(game.expand(question, 2).moves,
                         std::span(yielded).first(std::min<std::size_t>(2, yielded.size()))));
  if (expansion.bound >= question.threshold) {
    EXPECT_TRUE(truth.confirms({.position = question.position,
                                .bounds = {.lo = expansion.bound},
                                .move = expansion.move}));
    return;
  }
  // A move may also be left out because one that is yielded is as good.
  Score best = expansion.bound;
  for (const Move move : yielded) best = std::max(best, truth.of(question.position, move));
  for (const Move move : game.legal_moves(question.position)) {
    EXPECT_LE(std::ranges::count(yielded, move), 1);
    EXPECT_LE(truth.of(question.position, move), best);
  }
}

TEST_P(Conformance, AnExpansionAccountsForEveryMove) {
  for (const Line& line : lines) {
    const Interval limits = game->limits(line.position);
    for (Score threshold = limits.lo.above(); threshold <= limits.hi;
         threshold = threshold.above()) {
      SCOPED_TRACE(line.moves + " at " + std::to_string(threshold.value()));
      check_expansion(*game, truth, {line.position, threshold});
    }
  }
}

TEST_P(Conformance, BothEnginesFindTheScoreAndItFollowsFromTheChildren) {
  for (const Engine engine : {Engine::alpha_beta, Engine::proof_number}) {
    const auto solver = game->make_solver({.engine = engine, .memory = kLeastMemory});
    for (const Line& line : lines) {
      const Fact fact = solve(*game, *solver, line.position, Precision::exact);
      EXPECT_TRUE(fact.bounds.exact() && truth.confirms(fact)) << line.moves;
      std::vector<Fact> children;
      for (const Move move : game->legal_moves(line.position)) {
        children.push_back(
            solve(*game, *solver, game->play(line.position, move), Precision::value));
      }
      const Fact backed_up = back_up(*game, line.position, children);
      EXPECT_TRUE(backed_up.bounds.settles(Precision::value) && truth.confirms(backed_up));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Games, Conformance,
                         ::testing::Values(Case{"connect4:4x4", 4, 14}, Case{"connect4", 30, 38},
                                           Case{"connect4:5x5:k=3", 12, 13},
                                           Case{"connect4:10x6:k=5", 50, 56}, Case{"hex:3", 0, 6},
                                           Case{"hex:4", 8, 11}, Case{"hex:5x3", 7, 9},
                                           Case{"connect:3x3:k=3:p=1:q=1", 0, 6},
                                           Case{"connect:4x4:k=4:p=2:q=1", 4, 7},
                                           Case{"connect:4x4:k=4:p=3:q=2", 3, 4}),
                         [](const auto& each) { return std::to_string(each.index); });

}  // namespace
}  // namespace firstmove::testing
