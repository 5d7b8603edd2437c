#include "solver/core/fact.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <type_traits>
#include <vector>

#include "solver/core/error.h"

namespace firstmove {
namespace {

template <class T>
concept Negatable = requires(T value) { -value; };
static_assert(!Negatable<Score> && !std::is_convertible_v<int, Score>);

Fact at_least(int lo, int move, RunId run) {
  return {.bounds = {.lo = Score{lo}}, .move = static_cast<Move>(move), .lo_run = run};
}

TEST(Fact, MergesToTheSameInAnyOrder) {
  const std::vector<Fact> facts{at_least(0, 2, 1), at_least(3, 5, 2), at_least(1, 4, 3),
                                Fact{.bounds = {.hi = Score{7}}, .hi_run = 4}};
  std::vector<int> order{0, 1, 2, 3};
  do {
    Fact known;
    for (const int index : order) merge_into(known, facts[index]);
    EXPECT_EQ(known,
              (Fact{.bounds = {Score{3}, Score{7}}, .move = Move{5}, .lo_run = 2, .hi_run = 4}));
    for (const Fact& again : facts) EXPECT_FALSE(merge_into(known, again));
  } while (std::ranges::next_permutation(order).found);
}

TEST(Fact, AContradictionThrowsAndChangesNothing) {
  Fact known = at_least(1, 3, 1);
  EXPECT_THROW(merge_into(known, {.bounds = {.hi = kDraw}}), Contradiction);
  EXPECT_EQ(known, at_least(1, 3, 1));
}

TEST(Score, TheWinnerIsKnownOnlyWhenTheSignIs) {
  EXPECT_EQ(winner_of({Score{1}, Score{9}}, Side::second), Winner::second);
  EXPECT_EQ(winner_of({Score{-9}, Score{-1}}, Side::second), Winner::first);
  EXPECT_EQ(winner_of({kDraw, kDraw}, Side::first), Winner::draw);
  EXPECT_EQ(winner_of({kDraw, Score{1}}, Side::first), Winner::unknown);
  EXPECT_EQ(winner_of({Score{-1}, kDraw}, Side::first), Winner::unknown);
}

TEST(Score, AChildsAnswerTellsWhetherTheMoveReachesTheThreshold) {
  for (const Turn turn : {Turn::passes, Turn::stays}) {
    for (int threshold = -3; threshold <= 3; ++threshold) {
      for (int child = -4; child <= 4; ++child) {
        const bool child_says_yes = Score{child} >= child_threshold(turn, Score{threshold});
        EXPECT_EQ(across(turn, Score{child}) >= Score{threshold},
                  child_says_yes == (turn == Turn::stays));
      }
    }
  }
}

}  // namespace
}  // namespace firstmove
