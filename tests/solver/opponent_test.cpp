// The players and the filters that work over an oracle, against the plain solver.
#include "solver/opponent.h"

#include <gtest/gtest.h>

#include <set>

#include "solver/registry.h"
#include "solver/sample.h"
#include "solver/sample_filter.h"
#include "solver/search_oracle.h"
#include "tests/support/truth.h"

namespace firstmove {
namespace {

using testing::Truth;

int sign(Score score) { return std::clamp(score.value(), -1, 1); }

struct Table {
  explicit Table(std::string_view name) : game(make_game(name)) {}

  std::unique_ptr<Game> game;
  std::unique_ptr<Solver> solver = game->make_solver({.memory = kLeastMemory});
  std::unique_ptr<Searcher> searcher = solver->make_searcher();
  SearchOracle oracle{*game, {&searcher, 1}};
  Truth truth{*game};
  Sampler sampler{*game, 1};
};

TEST(Opponent, PlaysBestOrErrsAsOftenAsItIsTold) {
  for (const auto& [name, plies] :
       {std::pair("connect4:5x4", 12), {"hex:3", 1}, {"connect:4x3:k=4:p=2:q=1", 2}}) {
    Table table(name);
    std::mt19937_64 random(2);
    int chances = 0;
    int mistakes = 0;
    for (int count = 0; count < 400; ++count) {
      const Position position = table.sampler.next(plies, plies + 2).position;
      const Score best = table.truth.of(position);
      const auto loses_value = [&](Move move) {
        return sign(table.truth.of(position, move)) < sign(best);
      };
      const Choice choice = choose_move(*table.game, table.oracle, position, 0.3, random);
      ASSERT_EQ(choice.kind, loses_value(choice.move) ? Choice::Kind::mistake : Choice::Kind::best);
      ASSERT_TRUE(loses_value(choice.move) || table.truth.of(position, choice.move) == best);
      chances += std::ranges::any_of(table.game->legal_moves(position), loses_value) ? 1 : 0;
      mistakes += loses_value(choice.move) ? 1 : 0;
    }
    ASSERT_GT(chances, 50) << name;
    EXPECT_NEAR(mistakes, 0.3 * chances, 0.12 * chances) << name;
  }
}

TEST(SearchOracle, WhatIsKnownOfAPositionBoundsItsMovesAndSparesTheBestItsSearch) {
  for (const auto& [name, plies] : {std::pair("connect4:5x4", 4), {"hex:4x3", 1}}) {
    Table table(name);
    const Game& game = *table.game;
    for (int count = 0; count < 30; ++count) {
      const Position position = table.sampler.next(plies, plies + 3).position;
      const Position image = game.fold(position).position;
      const Fact known = table.oracle.solve(image, Precision::exact);
      const auto book = [&](const Position& asked) {
        return asked == image ? std::optional(known) : std::nullopt;
      };
      const auto solver = game.make_solver({.memory = kLeastMemory});
      const auto searcher = solver->make_searcher();
      const std::atomic<bool> stopped = true;
      SearchOracle idle(game, {&searcher, 1}, book, stopped);
      if (const auto best = idle.look_up(position).move) {
        ASSERT_EQ(idle.solve_move(position, *best, Precision::exact), known.bounds);
      }
      SearchOracle oracle(game, {&searcher, 1}, book);
      for (const Move move : game.legal_moves(position)) {
        const Score truth = table.truth.of(position, move);
        ASSERT_EQ(oracle.solve_move(position, move, Precision::exact), (Interval{truth, truth}));
      }
    }
  }
}

TEST(Opponent, TakesEachOfEquallyGoodMovesAndOwnsUpToAGuess) {
  Table table("connect4:5x4");
  std::mt19937_64 random(3);
  std::set<std::string> moves;
  for (int count = 0; count < 30; ++count) {
    moves.insert(table.game->move_text(
        choose_move(*table.game, table.oracle, table.game->start(), 0, random).move));
  }
  EXPECT_EQ(moves, (std::set<std::string>{"2", "3", "4"}));

  const std::atomic<bool> stop = true;
  SearchOracle stopped(*table.game, {&table.searcher, 1}, {}, stop);
  EXPECT_EQ(choose_move(*table.game, stopped, table.game->start(), 1, random).kind,
            Choice::Kind::guess);
}

TEST(SearchOracle, GivesTheSameScoresWithKnownFactsInAnyFrame) {
  Table table("connect4:6x4");
  // It knows one bound of a third of the positions.
  const auto known = [&](const Position& folded) -> std::optional<Fact> {
    const std::size_t lot = static_cast<unsigned char>(folded.bytes.back()) % 6;
    if (lot > 1) return std::nullopt;
    const Fact fact = table.oracle.solve(folded, Precision::exact);
    if (lot == 0) return Fact{folded, {.hi = fact.bounds.hi}};
    return Fact{folded, {.lo = fact.bounds.lo}, fact.move};
  };
  Table other("connect4:6x4");
  SearchOracle helped(*other.game, {&other.searcher, 1}, known);
  for (int count = 0; count < 12; ++count) {
    const Position position = table.sampler.next(2, 5).position;
    const Fact fact = helped.solve(position, Precision::exact);
    EXPECT_EQ(fact.bounds, table.oracle.solve(position, Precision::exact).bounds);
    if (!fact.move) continue;
    const Fact after = table.oracle.solve(table.game->play(position, *fact.move), Precision::exact);
    EXPECT_EQ(across(Turn::passes, after.bounds), fact.bounds);
  }
}

TEST(SampleFilter, PassesExactlyThePositionsThatFit) {
  Table table("connect4:5x4");
  const std::vector all{Result::win, Result::draw, Result::loss};
  for (const SampleFilter& filter :
       {SampleFilter{{Result::draw, Result::loss}}, SampleFilter{all, {{3, 8}}},
        SampleFilter{all, {}, {{0, 1}}}, SampleFilter{all, {{5, 20}}, {{1, 2}}}}) {
    int passed = 0;
    for (int count = 0; count < 150; ++count) {
      const Position position = table.sampler.next(12, 14).position;
      const Score score = table.truth.of(position);
      const auto result = static_cast<Result>(1 - sign(score));
      const int distance = table.game->plies_left(position, score).value_or(0);
      std::vector<Move> winning = table.game->legal_moves(position);
      std::erase_if(winning, [&](Move move) { return table.truth.of(position, move) <= kDraw; });
      const auto fits = [](std::optional<SampleFilter::Range> range, auto number) {
        return !range || (std::cmp_greater_equal(number, range->first) &&
                          std::cmp_less_equal(number, range->second));
      };
      const auto label = apply(filter, *table.game, table.oracle, position);
      ASSERT_EQ(label.has_value(), std::ranges::count(filter.results, result) == 1 &&
                                       fits(filter.distance, distance) &&
                                       fits(filter.winning_moves, winning.size()));
      if (!label) continue;
      ++passed;
      EXPECT_EQ(label->result, result);
      EXPECT_TRUE(!filter.distance || label->distance == distance);
      EXPECT_TRUE(!filter.winning_moves || label->winning_moves == winning);
    }
    EXPECT_GT(passed, 3);
  }
}

}  // namespace
}  // namespace firstmove
