#include "solver/games/connect4/allis/cover.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "solver/games/connect4/allis/compatibility.h"
#include "solver/games/connect4/allis/rule_set.h"
#include "tests/solver/allis/boards.h"

namespace firstmove::connect4::allis {
namespace {

TEST(AllisGroups, AreAllThereOnEveryBoard) {
  for (int height = kLeastSide; height < kMaxBits / kLeastSide; height += 2) {
    const int width = kMaxBits / (height + 1);
    const int groups =
        (width * (height - 3)) + ((width - 3) * height) + (2 * (width - 3) * (height - 3));
    ASSERT_LE(groups, GroupSet{}.size());
    const Groups found({width, height});
    EXPECT_EQ(found.all().size(), groups);
    const Cells corner = found.rules().cell(width - 1, 0);
    EXPECT_EQ(count(found.columns_of(corner)), height);
    EXPECT_EQ(found.above(corner), found.columns_of(corner) ^ corner);
  }
}

TEST(AllisTable, HasItsFourConditions) {
  const Groups groups({7, 6});
  const auto at = [&](std::string_view names) { return cells_at(groups, names); };
  const auto fit = [&](const Instance& a, const Instance& b) {
    EXPECT_EQ(compatible({groups, a}, {groups, b}), compatible({groups, b}, {groups, a}));
    return compatible({groups, a}, {groups, b});
  };
  const auto lowinverse = [&](std::string_view lows) {
    return Instance{.rule = Rule::lowinverse, .inverse = at(lows)};
  };
  const auto before = [&](std::string_view verticals) {
    return Instance{.rule = Rule::before, .verticals = at(verticals)};
  };
  const Instance baseinverse{.rule = Rule::baseinverse, .base = at("a1 b1")};
  EXPECT_FALSE(fit(baseinverse, {.claimevens = at("a1")}));
  EXPECT_TRUE(fit(baseinverse, {.claimevens = at("a3")}));

  EXPECT_FALSE(fit(lowinverse("a4 b4"), {.claimevens = at("a1")}));
  EXPECT_TRUE(fit(lowinverse("a2 b2"), {.claimevens = at("a5")}));

  EXPECT_TRUE(fit(before("a2 b2"), before("b2 c2")));
  EXPECT_FALSE(fit(before("a2 b2"), before("b3 c4")));
  EXPECT_TRUE(fit(before("a2 c2"), lowinverse("a2 b2")));
  const Instance special{.rule = Rule::specialbefore, .base = at("a1 d1")};
  EXPECT_FALSE(fit(special, special));

  EXPECT_TRUE(fit(lowinverse("a2 b2"), lowinverse("a4 b4")));
  EXPECT_TRUE(fit(lowinverse("a2 b2"), lowinverse("c2 d2")));
  EXPECT_FALSE(fit(lowinverse("a2 b2"), lowinverse("b4 c4")));
  EXPECT_TRUE(fit(lowinverse("a2 b2"), {.rule = Rule::highinverse, .inverse = at("a4 b4")}));
}

/// Tries every solution of the first problem.
bool plain_cover(const Groups& groups, const std::vector<Instance>& instances,
                 const GroupSet& problems) {
  if (problems.none()) return true;
  std::size_t first = 0;
  while (!problems[first]) ++first;
  return std::ranges::any_of(instances, [&](const Instance& chosen) {
    if (!chosen.solves[first]) return false;
    std::vector<Instance> rest = instances;
    std::erase_if(
        rest, [&](const Instance& each) { return !compatible({groups, chosen}, {groups, each}); });
    return plain_cover(groups, rest, problems & ~chosen.solves);
  });
}

TEST(AllisSample, TheSearchFindsACoverWheneverAPlainOneDoesAndNeedsAllOfIt) {
  std::mt19937_64 random(4);
  std::array<int, 2> outcomes{};
  for (const Shape shape : {Shape{7, 4}, {5, 6}, {7, 6}}) {
    const Groups groups(shape);
    for (int round = 0; round < 300; ++round) {
      const Board board =
          board_after(groups, quiet_position(shape, 12 + (2 * (round % 5)), random).moves());
      SCOPED_TRACE(board_text(groups.rules(), board));
      const GroupSet problems = groups.problems(board);
      const auto instances = instances_in(groups, board, groups.empty(board), problems);
      Budget budget(kUsualBudget);
      const Cover cover = find_cover(groups, instances, problems, false, budget);
      const bool exists = plain_cover(groups, instances, problems);
      ASSERT_EQ(cover.existence, exists ? Existence::found : Existence::none);
      ++outcomes.at(exists ? 1 : 0);
      for (const Instance& each : cover.instances) {
        GroupSet only = each.solves;
        for (const Instance& other : cover.instances) {
          if (&other != &each) only &= ~other.solves;
        }
        EXPECT_TRUE(only.any());
      }
    }
  }
  EXPECT_GT(std::ranges::min(outcomes), 100);
}

TEST(AllisCover, GivesUpWhenItsBudgetIsSpentWhetherOrNotThereIsASet) {
  for (const auto& [width, existence] : {std::pair{6, Existence::found}, {7, Existence::none}}) {
    const Groups groups({width, 6});
    Budget ample(kUsualBudget);
    EXPECT_EQ(find_set(groups, {}, Side::second, Objective::draw, ample).existence, existence);
    Budget tight(ample.spent() - 1);
    EXPECT_EQ(find_set(groups, {}, Side::second, Objective::draw, tight).existence,
              Existence::gave_up);
  }
}

TEST(AllisCover, AnInterruptEndsOnlyALongSearch) {
  Budget budget(kUsualBudget, StopToken().until({}));
  while (budget.spend()) {
  }
  EXPECT_GT(budget.spent(), 1000);
  EXPECT_LT(budget.spent(), kUsualBudget / 10);
}

}  // namespace
}  // namespace firstmove::connect4::allis
