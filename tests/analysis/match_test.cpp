#include "analysis/match.h"

#include <gtest/gtest.h>

namespace firstmove::analysis {
namespace {

TEST(Match, TheIntervalIsWilsons) {
  const auto [low, high] = MatchRecord{.wins = 80, .draws = 2, .losses = 18}.interval();
  EXPECT_NEAR(low, 0.7222, 1e-4);
  EXPECT_NEAR(high, 0.8749, 1e-4);
  EXPECT_NEAR(MatchRecord{.wins = 10}.interval().first, 0.7225, 1e-4);
}

TEST(Match, ResultsAndTimesGoToThePlayerAndNotTheColour) {
  Match match{{"a", "b"}};
  match.add(Side::first, Winner::first, {1, 10}, false);
  match.add(Side::second, Winner::first, {20, 2}, true);
  match.add(Side::second, Winner::draw, {40, 4}, false);
  EXPECT_EQ(match.records[0].score(), 1);
  EXPECT_EQ(match.records[1].score(), 0.25);
  EXPECT_EQ(match.seconds, (std::array{7.0, 70.0}));
  EXPECT_EQ(match.forfeits, (std::array<std::size_t, 2>{1, 0}));
}

}  // namespace
}  // namespace firstmove::analysis
