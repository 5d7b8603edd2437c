#include "analysis/annotation.h"

#include <gtest/gtest.h>

#include <random>

#include "analysis/steps.h"
#include "solver/registry.h"
#include "tests/analysis/true_oracle.h"

namespace firstmove::analysis {
namespace {

class Annotations : public ::testing::TestWithParam<std::string> {
 protected:
  /// To its end. Most moves are good, so that the result is in doubt for long.
  Line random_game() {
    Line line = game->parse("", {});
    while (!game->finished(line.position)) {
      const auto moves =
          random() % 3 == 0 ? game->legal_moves(line.position) : oracle.keeping(line.position);
      line = after(*game, line, moves[random() % moves.size()]);
    }
    return line;
  }

  /// Whether each move keeps the result, and the last ends the game.
  bool plays_out(Position position, const std::vector<Move>& moves) {
    const Winner winner = oracle.winner(position);
    for (const Move move : moves) {
      position = game->play(position, move);
      if (oracle.winner(position) != winner) return false;
    }
    return game->finished(position);
  }

  std::unique_ptr<Game> game = make_game(GetParam());
  firstmove::testing::TrueOracle oracle{*game};
  std::mt19937_64 random{11};
};

TEST_P(Annotations, MarkJustTheMistakesAndOnlyMovesThatMinimaxFinds) {
  int mistakes = 0;
  int only_moves = 0;
  for (int count = 0; count < 40; ++count) {
    const Line line = random_game();
    const Annotation notes = annotate(*game, oracle, line, Precision::exact);
    ASSERT_TRUE(notes.complete());
    ASSERT_EQ(notes.positions.back().line.moves, line.moves);
    std::size_t last_mistake = 0;
    for (std::size_t ply = 0; ply < notes.remarks.size(); ++ply) {
      const Verdict& before = notes.positions[ply];
      const Position& position = before.line.position;
      ASSERT_EQ(before.winner, oracle.winner(position));
      ASSERT_TRUE(!before.scored || before.score == oracle.truth.of(position));
      const std::vector<Move> keeping = oracle.keeping(position);
      const bool changed = oracle.winner(notes.positions[ply + 1].line.position) != before.winner;
      const Remark& remark = notes.remarks[ply];
      ASSERT_EQ(remark.mistake, changed);
      ASSERT_EQ(remark.better, changed ? keeping : std::vector<Move>{});
      ASSERT_EQ(remark.only, !changed && oracle.forced(position));
      ASSERT_EQ(remark.better_line.empty(), !changed);
      if (changed) {
        ASSERT_TRUE(plays_out(position, remark.better_line));
        ASSERT_TRUE(plays_out(notes.positions[ply + 1].line.position, remark.refutation));
        last_mistake = ply + 1;
      }
      mistakes += remark.mistake ? 1 : 0;
      only_moves += remark.only ? 1 : 0;
    }
    const bool drawn = oracle.winner(line.position) == Winner::draw;
    ASSERT_EQ(notes.lost_by, drawn ? std::nullopt : std::optional(last_mistake));
  }
  EXPECT_GT(mistakes, 0);
  EXPECT_GT(only_moves, 0);
}

TEST_P(Annotations, AStopLeavesOnlyTheOpeningUnknown) {
  const Line line = random_game();
  const Annotation whole = annotate(*game, oracle, line, Precision::value);
  const int all = oracle.answered;
  std::size_t open_before = whole.remarks.size();
  for (oracle.patience = 0; oracle.patience <= all; ++oracle.patience) {
    oracle.answered = 0;
    const Annotation part = annotate(*game, oracle, line, Precision::value);
    std::size_t open = 0;
    for (std::size_t ply = 0; ply < part.remarks.size(); ++ply) {
      const Remark& remark = part.remarks[ply];
      if (!remark.settled) open = ply + 1;
      EXPECT_TRUE(remark.only == whole.remarks[ply].only || (!remark.only && !remark.settled));
      EXPECT_TRUE(remark.better == whole.remarks[ply].better || !remark.settled);
    }
    // Each further answer goes to the last move that is open.
    EXPECT_LE(open, open_before);
    EXPECT_TRUE(open > 0 || oracle.patience > all / 2);
    open_before = open;
  }
  EXPECT_EQ(open_before, 0U);
}

TEST_P(Annotations, AfterAStopTheLossHasALatestPlaceAndARefutation) {
  Line line = random_game();
  while (oracle.winner(line.position) == Winner::draw) line = random_game();
  const Annotation whole = annotate(*game, oracle, line, Precision::value);
  const int all = oracle.answered;
  for (oracle.patience = 0; oracle.patience <= all; ++oracle.patience) {
    oracle.answered = 0;
    const Annotation part = annotate(*game, oracle, line, Precision::value);
    ASSERT_GE(part.lost_by, whole.lost_by);
    const std::size_t move = part.lost_by.value_or(0);
    if (move == 0) continue;
    EXPECT_TRUE(plays_out(part.positions[move].line.position, part.remarks[move - 1].refutation));
  }
}

INSTANTIATE_TEST_SUITE_P(EachGame, Annotations,
                         ::testing::Values("connect4:4x4:k=3", "hex:3", "connect:3x3:k=3:p=1:q=1",
                                           "connect:4x3:k=4:p=2:q=1"));

TEST(Steps, AreWholeTurnsButForTheLast) {
  const auto moves_of = [](const char* name, const char* moves) {
    const auto game = make_game(name);
    const std::vector<Line> steps = steps_of(*game, game->parse(moves, {}));
    std::string text;
    for (std::size_t ply = 1; ply < steps.size(); ++ply)
      text += plain_move(steps[ply - 1], steps[ply]) + "|";
    return text;
  };
  EXPECT_EQ(moves_of("connect4", "D1 d2 E1"), "4|4|5|");
  EXPECT_EQ(moves_of("connect4:10x6", "10 1"), "10|1|");
  EXPECT_EQ(moves_of("hex:5", "c2 swap c3"), "c2|swap|c3|");
  EXPECT_EQ(moves_of("connect6", "j10 a1 s1 k11"), "j10|a1 s1|k11|");
}

}  // namespace
}  // namespace firstmove::analysis
