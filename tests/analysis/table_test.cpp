#include "analysis/table.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <unordered_set>

#include "report/views/table_output.h"
#include "report/views/verdict_output.h"
#include "solver/back_up.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/solve.h"
#include "tests/support/truth.h"

namespace firstmove::analysis {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Tables : public ::testing::Test, public Oracle {
 public:
  std::vector<Answer> answer(std::span<const Position> positions, Precision precision) override {
    std::vector<Answer> answers;
    for (const Position& position : positions) {
      EXPECT_TRUE(asked.insert(position).second);
      answers.push_back(
          {knows ? solve(*game, *solver, position, precision) : bare_fact(*game, position)});
    }
    return answers;
  }

  ResultTable table(std::string_view moves, int plies, Precision precision = Precision::value) {
    asked.clear();
    return make_table(*game, *this, list_positions(*game, game->parse(moves, {}), plies, 50'000),
                      precision);
  }

  std::unique_ptr<Game> game = make_game("connect4:4x4:k=3");
  std::unique_ptr<Solver> solver = game->make_solver({.memory = kLeastMemory});
  std::unordered_set<Position> asked;
  bool knows = true;
};

TEST_F(Tables, EveryRowOfAWholeGameAgreesWithMinimax) {
  firstmove::testing::Truth truth(*game);
  const ResultTable whole = table("", 20, Precision::exact);
  EXPECT_TRUE(whole.complete());
  for (const auto& [verdict, ply, image] : whole.rows) {
    const Position& position = verdict.line.position;
    ASSERT_EQ(game->parse(verdict.line.moves, {}).position, position);
    ASSERT_EQ(verdict.score, truth.of(position));
    ASSERT_EQ(verdict.best.has_value(), !game->finished(position));
    ASSERT_EQ(verdict.best ? truth.of(position, *verdict.best) : verdict.score, verdict.score);
    ASSERT_EQ(verdict.results.size(), game->legal_moves(position).size());
    for (const MoveResult& result : verdict.results) {
      ASSERT_EQ(result.score, truth.of(position, result.move));
    }
  }
}

TEST_F(Tables, AskOncePerMirrorPairAndListEveryPositionOnce) {
  game = make_game("connect4");
  knows = false;
  const ResultTable three = table("", 3);
  EXPECT_EQ(asked.size(), 1 + 4 + 25 + 121);
  EXPECT_EQ(three.rows.size(), 1 + 7 + 49);
  EXPECT_EQ(std::ranges::count(three.rows, false, &TableRow::image), 1 + 4 + 25);
  EXPECT_EQ(three.census.back().unknown, 121);
  EXPECT_FALSE(three.complete());
  EXPECT_THAT(report::write_table(*game, three, {}),
              ::testing::AllOf(HasSubstr("? unknown"), HasSubstr("41  D1 a1   ? ? ? ? ? ? ?\n"),
                               Not(HasSubstr("D1 g1"))));
}

TEST_F(Tables, AreRefusedIfTheyWouldNotFit) {
  game = make_game("connect4");
  EXPECT_THAT([&] { table("", 20); },
              ::testing::ThrowsMessage<InputError>(HasSubstr("6 plies fit")));
}

TEST_F(Tables, ReadLikeAllensInText) {
  EXPECT_EQ(
      report::write_table(*game, table("1111", 1, Precision::exact), {}),
      "connect4:4x4:k=3 after 1111 (A1 a2 A3 a4): searched 0 nodes in 0.000 s.\n"
      "The result of each move, with perfect play:\n"
      "X first player wins   = draw   O second player wins   . no such move\n"
      "Scores are for the side that moves: +1 wins with its last stone, +2 one stone sooner.\n"
      "\n"
      "1 2 3 4     1   2   3   4\n"
      ". X X X     .  +2  +5  +2\n");
}

TEST_F(Tables, HaveARowForEachMoveInCsvAndForEachPositionInMarkdown) {
  const ResultTable won = table("1212", 1);
  EXPECT_THAT(
      report::write_table(*game, won, {.format = report::Format::csv}),
      ::testing::StartsWith("game,moves,move,winner,score\nconnect4:4x4:k=3,1212,1,first,6\n"));
  EXPECT_THAT(report::write_table(*game, won, {.format = report::Format::md}),
              HasSubstr("| moves | position | 1 | 2 | 3 | 4 |\n"
                        "| --- | --- | --- | --- | --- | --- |\n"
                        "| 1212 | A1 b1 A2 b2 | X | "));
}

TEST_F(Tables, HaveColourOnlyWhenAskedAndSayWhenTheGameIsOver) {
  EXPECT_THAT(report::write_table(*game, table("", 1), {.colour = true}), HasSubstr("\x1b["));
  EXPECT_THAT(report::write_table(*game, table("", 1), {}), Not(HasSubstr("\x1b[")));
  EXPECT_THAT(report::write_table(*game, table("12121", 2), {}),
              HasSubstr("first player (X) has won"));
}

TEST_F(Tables, APositionsOwnFactTellsOfItsMoves) {
  const Line line = game->parse("", {});
  std::vector<Fact> children;
  for (const Position& child : children_of(*game, line.position)) {
    children.push_back(bare_fact(*game, child));
  }
  const Fact won{.position = line.position, .bounds = {.lo = Score{1}}, .move = Move{1}};
  EXPECT_THAT(
      report::write_verdict(*game, make_verdict(*game, line, won, children), {}, {.results = true}),
      HasSubstr("\n? X ? ?\n"));
  const Fact lost{.position = line.position, .bounds = {.hi = Score{-1}}};
  EXPECT_THAT(report::write_verdict(*game, make_verdict(*game, line, lost, children), {},
                                    {.results = true}),
              HasSubstr("\nO O O O\n"));
}

TEST(Formats, EscapeWhatWouldBreakThem) {
  std::string out;
  report::put_json_string(out, "a\"b\\\n\xff");
  EXPECT_EQ(out, "\"a\\\"b\\\\\\n\xef\xbf\xbd\"");
  const std::vector<std::string> cells{"a,\"b\"", "c|d"};
  report::put_row(out = "", report::Format::csv, cells);
  EXPECT_EQ(out, "\"a,\"\"b\"\"\",c|d\n");
  report::put_row(out = "", report::Format::md, cells);
  EXPECT_EQ(out, "| a,\"b\" | c&#124;d |\n");
  report::put_seconds(out = "", 12.03125);
  EXPECT_EQ(out, "12.031250");
  EXPECT_EQ(report::grouped(1'234'567) + " " + report::grouped(999), "1,234,567 999");
}

}  // namespace
}  // namespace firstmove::analysis
