#include "solver/games/connect4/allis/threats.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "solver/games/connect4/allis/names.h"
#include "tests/solver/allis/boards.h"

namespace firstmove::connect4::allis {
namespace {

/// Stones float where they are put, over a full bottom row that makes no threat.
ThreatCount threats_with(const Groups& groups, const std::string& first,
                         const std::string& second) {
  const Cells firsts = cells_at(groups, first + " a1 b1 e1 f1");
  const Cells filled = firsts | cells_at(groups, second + " c1 d1 g1");
  return count_threats(groups, {firsts, filled, 0});
}

TEST(AllenSample, MajorsAreTheUnplayableCellsThatWouldWin) {
  std::mt19937_64 random(6);
  const Groups groups({7, 6});
  int found = 0;
  for (int round = 0; round < 500; ++round) {
    const Board board =
        board_after(groups, quiet_position({7, 6}, 10 + (round % 20), random).moves());
    for (const Side side : {Side::first, Side::second}) {
      Cells expected = 0;
      for (const Cells cell : Each{groups.empty(board) & ~groups.playable(board)}) {
        if (groups.rules().has_line(stones_of(board, side) | cell)) expected |= cell;
      }
      Cells majors = 0;
      for (const Threat& threat : count_threats(groups, board).threats) {
        if (threat.side == side && threat.is_major()) majors |= threat.cells;
      }
      ASSERT_EQ(cells_text(groups, majors), cells_text(groups, expected));
      found += count(majors);
    }
  }
  EXPECT_GT(found, 100);
}

TEST(AllenThreats, OddThreatsComeFirstAndThenTheSecondPlayersEvenOnes) {
  const Groups groups({7, 6});
  struct Case {
    std::string first;
    std::string second;
    Winner verdict;
  };
  for (const auto& [first, second, verdict] : std::vector<Case>{
           {"", "", Winner::draw},
           {"a5 b5 c5", "", Winner::first},
           {"a6 b6 c6", "", Winner::draw},
           {"", "a5 b5 c5", Winner::draw},
           {"", "b5 c5 d5", Winner::second},
           {"", "a6 b6 c6", Winner::second},
           {"a5 b5 c5", "e6 f6 g6", Winner::first},
           {"a5 b5 c5", "e4 f4 g4", Winner::second},
           {"a5 b5 c5", "e5 f5 g5", Winner::first},
           {"c5 d5", "", Winner::first},
           {"a5 b5", "", Winner::draw},
       }) {
    EXPECT_EQ(threats_with(groups, first, second).verdict, verdict)
        << first << " against " << second;
  }
}

TEST(AllenThreats, ALowerMajorUndercutsTheEnemysThreats) {
  const Groups groups({7, 6});
  Words undercuts;
  for (const Threat& threat : threats_with(groups, "a5 b5 c5", "e4 f4 g4").threats) {
    if (threat.undercuts == 0) continue;
    undercuts.push_back(cells_text(groups, threat.cells) + " " +
                        cells_text(groups, threat.undercuts));
  }
  EXPECT_THAT(undercuts, ::testing::ElementsAre("d4 d5"));
}

TEST(AllenThreats, AJIsSeenOnEitherWingWithItsCap) {
  const Groups groups({7, 6});
  const auto jays = [&](std::string_view moves) {
    Words words;
    for (const Jay& jay : count_threats(groups, board_after(groups, moves)).jays) {
      words.push_back(cells_text(groups, jay.objective) + (jay.capped ? " capped" : ""));
    }
    return joined(words);
  };
  EXPECT_EQ(jays("444551"), "");
  EXPECT_EQ(jays("4445515"), "f3");
  EXPECT_EQ(jays("4443373"), "b3");
  EXPECT_EQ(jays("444554553333"), "f3 capped");
}

}  // namespace
}  // namespace firstmove::connect4::allis
