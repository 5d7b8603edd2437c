#include "solver/games/connect4/allis/follower.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "solver/core/error.h"
#include "solver/games/connect4/allis/compatibility.h"
#include "solver/games/connect4/allis/names.h"
#include "tests/solver/allis/boards.h"
#include "tests/solver/oracle.h"

namespace firstmove::connect4::allis {
namespace {

using testing::PlainBoard;
using Uses = std::map<std::string, int>;

/// Tries every line of the enemy's against a set that need not refute all its groups.
class Opposition {
 public:
  Opposition(const Groups& groups, const RuleSet& set, const GroupSet& refuted)
      : groups_(groups), set_(set), refuted_(groups.members(refuted)) {}

  /// Whether it can complete a group that is called refuted, or draw against a set that wins.
  bool breaks_promise() { return breaks(Follower(groups_, set_)); }

 private:
  bool breaks(const Follower& follower) {
    const Board& board = follower.board();
    if (groups_.rules().finished(board)) {
      const Cells enemy = stones_of(board, other(set_.controller()));
      return groups_.rules().won(board)
                 ? std::ranges::any_of(refuted_,
                                       [&](Cells group) { return contains(enemy, group); })
                 : set_.shows() == Objective::win;
    }
    std::vector<Follower>& alike = seen_[{board.mover, board.filled}];
    if (std::ranges::find(alike, follower) != alike.end()) return false;
    alike.push_back(follower);
    for (const Cells move : Each{groups_.playable(board)}) {
      Follower next = follower;
      next.answer(move);
      if (breaks(next)) return true;
    }
    return false;
  }

  const Groups& groups_;
  const RuleSet& set_;
  std::vector<Cells> refuted_;
  std::map<std::pair<Cells, Cells>, std::vector<Follower>> seen_;
};

bool is_beaten(const Groups& groups, const RuleSet& set) {
  return Opposition(groups, set, groups.problems(set.board)).breaks_promise();
}

void tally(const RuleSet& set, Uses& uses) {
  for (const Instance& each : set.instances) ++uses[std::string(title_of(each.rule))];
  if (set.asset) ++uses[set.asset->is_combination() ? "combination" : "odd threat"];
}

std::string text_of(const Groups& groups, const RuleSet& set) {
  std::string text = board_text(groups.rules(), set.board);
  if (const auto& asset = set.asset) {
    text += "asset " + cells_text(groups, asset->crossing | asset->odd | asset->even) + "\n";
  }
  for (const Instance& each : set.instances) {
    text += std::string(title_of(each.rule)) + " " + cells_text(groups, each.cells()) + "\n";
  }
  return text;
}

/// Adds instances of random rules for as long as they fit, and returns all that the set refutes.
GroupSet fill(const Groups& groups, RuleSet& set, std::mt19937_64& random) {
  const Cells free = groups.empty(set.board) & ~(set.asset ? set.asset->columns : 0);
  std::vector<Instance> left = instances_in(groups, set.board, free, groups.problems(set.board));
  GroupSet refuted = set.asset ? set.asset->solves : GroupSet{};
  while (!left.empty()) {
    const auto alike =
        std::ranges::equal_range(left, static_cast<Rule>(random() % kRules), {}, &Instance::rule);
    if (alike.empty()) continue;
    set.instances.push_back(alike[static_cast<std::ptrdiff_t>(random() % alike.size())]);
    refuted |= set.instances.back().solves;
    const Footprint chosen(groups, set.instances.back());
    std::erase_if(left, [&](const Instance& each) {
      return each.cells() == chosen.cells || !compatible(chosen, {groups, each});
    });
  }
  return refuted;
}

TEST(AllisSample, AnyCompatibleRulesKeepTheirPromisesAgainstEveryOpposition) {
  std::mt19937_64 random(1);
  Uses uses;
  for (const Shape shape : {Shape{5, 4}, {7, 4}, {4, 6}, {5, 6}, {7, 6}, {4, 8}, {5, 8}, {4, 10}}) {
    const Groups groups(shape);
    for (int round = 0; round < 300; ++round) {
      const int empty = 8 + (2 * static_cast<int>(random() % 10));
      RuleSet set{.board = board_after(groups, quiet_position(shape, empty, random).moves())};
      const GroupSet refuted = fill(groups, set, random);
      ASSERT_FALSE(Opposition(groups, set, refuted).breaks_promise()) << text_of(groups, set);
      tally(set, uses);
    }
  }
  EXPECT_EQ(uses.size(), kRules);
  for (const auto& [name, times] : uses) EXPECT_GE(times, 100) << name;
}

std::string kind_of(const Groups& groups, const Board& board, const Asset& asset) {
  if (!asset.is_combination()) return "odd threat";
  return std::string(asset.even > asset.odd ? "even above" : "even below") +
         (meet(asset.odd | asset.even, groups.playable(board)) ? ", playable" : "") +
         (asset.base != 0 ? ", paired" : "") + (asset.late_claim ? ", late claim" : "");
}

TEST(AllisSample, EveryKindOfAssetKeepsItsPromisesAgainstEveryOpposition) {
  std::mt19937_64 random(2);
  Uses uses;
  for (const Shape shape : {Shape{5, 4}, {5, 6}, {6, 6}, {4, 8}, {5, 8}}) {
    const Groups groups(shape);
    for (int round = 0; round < 6000; ++round) {
      const int empty = std::min(11 + (2 * static_cast<int>(random() % 9)), shape.cells() - 7);
      const Board board = board_after(groups, quiet_position(shape, empty, random).moves());
      for (const Asset& asset : assets_in(groups, board)) {
        if (!asset.is_combination() && round % 8 != 0) continue;
        RuleSet set{.board = board, .asset = asset};
        const GroupSet refuted = fill(groups, set, random);
        ASSERT_FALSE(Opposition(groups, set, refuted).breaks_promise()) << text_of(groups, set);
        ++uses[kind_of(groups, board, asset)];
      }
    }
  }
  EXPECT_EQ(uses.size(), 9) << ::testing::PrintToString(uses);
  for (const auto& [name, times] : uses) EXPECT_GE(times, 10) << name;
}

TEST(AllisSample, SetsAgreeWithThePlainSolverAndAreNeverBeaten) {
  std::mt19937_64 random(3);
  Uses uses;
  for (const Shape shape : {Shape{6, 4}, {7, 4}, {5, 6}, {7, 6}, {5, 8}}) {
    const Groups groups(shape);
    testing::Oracle oracle;
    for (int round = 0; round < 700; ++round) {
      const PlainBoard plain = quiet_position(shape, 6 + static_cast<int>(random() % 12), random);
      const Board board = board_after(groups, plain.moves());
      for (const auto& [side, objective] : {std::pair{Side::first, Objective::win},
                                            {Side::second, Objective::win},
                                            {Side::second, Objective::draw}}) {
        Budget budget(kUsualBudget);
        const auto [existence, set] = find_set(groups, board, side, objective, budget);
        if (existence != Existence::found) continue;
        ASSERT_EQ(set.controller(), side);
        ASSERT_GE(set.shows(), objective);
        PlainBoard after = plain;
        if (set.opening != 0) after.play(groups.column_of(set.opening));
        ASSERT_FALSE(oracle.reaches(after, set.shows() == Objective::win ? 0 : 1))
            << text_of(groups, set);
        ASSERT_FALSE(is_beaten(groups, set)) << text_of(groups, set);
        tally(set, uses);
      }
    }
  }
  EXPECT_EQ(uses.size(), kRules + 2) << ::testing::PrintToString(uses);
}

TEST(AllisFollower, HoldsTheDrawsThatAllisFoundWithNoSearch) {
  for (const auto& [shape, moves] : {std::pair{Shape{6, 4}, ""},
                                     {{6, 6}, ""},
                                     {{6, 8}, ""},
                                     {{7, 6}, "1"},
                                     {{7, 6}, "2"},
                                     {{7, 6}, "3"}}) {
    const Groups groups(shape);
    Budget budget(kUsualBudget);
    const auto [existence, set] =
        find_set(groups, board_after(groups, moves), Side::second, Objective::draw, budget);
    ASSERT_EQ(existence, Existence::found) << name_of(shape) << ' ' << moves;
    EXPECT_FALSE(is_beaten(groups, set)) << text_of(groups, set);
  }
}

TEST(AllisFollower, IsBeatenWithTooFewRules) {
  const Groups groups({6, 4});
  Budget budget(kUsualBudget);
  RuleSet set = find_set(groups, {}, Side::second, Objective::draw, budget).set;
  std::erase_if(set.instances, [](const Instance& each) { return each.rule == Rule::claimeven; });
  EXPECT_TRUE(is_beaten(groups, set));
}

TEST(AllisFollower, WouldHaveNoMoveToSpareWithAnInverseAboveAHighinverse) {
  const Groups groups({4, 8});
  RuleSet set{.board = board_after(groups, "1234")};
  const Instance high{.rule = Rule::highinverse, .inverse = cells_at(groups, "a2 b2")};
  const Instance low{.rule = Rule::lowinverse, .inverse = cells_at(groups, "a6 b6")};
  EXPECT_FALSE(compatible({groups, high}, {groups, low}));

  set.instances = {
      high, low, {.claimevens = cells_at(groups, "c3")}, {.claimevens = cells_at(groups, "d3")}};
  Follower follower(groups, set);
  EXPECT_EQ(follower.answer(cells_at(groups, "a2")), cells_at(groups, "a3"));
  EXPECT_EQ(follower.answer(cells_at(groups, "a4")), cells_at(groups, "b2"));
  EXPECT_EQ(follower.answer(cells_at(groups, "a5")), cells_at(groups, "c2"));
  EXPECT_THROW(follower.answer(cells_at(groups, "d2")), Contradiction);
}

}  // namespace
}  // namespace firstmove::connect4::allis
