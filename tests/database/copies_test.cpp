// Backups, comparisons, merges and withdrawals.
#include <gtest/gtest.h>

#include "database/diff.h"
#include "database/merge.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "storage/admin/backup.h"
#include "storage/admin/withdrawal.h"
#include "storage/facts/disk_store.h"
#include "tests/support/scratch.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;

Fact at_least(const char* position, int score) {
  return {.position = {position}, .bounds = {.lo = Score{score}}, .move = Move{3}};
}

Fact at_most(const char* position, int score) {
  return {.position = {position}, .bounds = {.hi = Score{score}}};
}

void prove(const fs::path& folder, const std::string& command, const Fact& fact,
           const char* game = "game") {
  DiskStore store(folder, game, start_run("build", command));
  store.keep(fact);
  store.commit();
}

Interval bounds(const fs::path& folder, const char* position, const char* game = "game") {
  return DiskStore(folder, game).find({position}).value_or(Fact{}).bounds;
}

Merged merge_store(const fs::path& from, const fs::path& to) {
  return database::merge_stores({&from, 1}, to).front();
}

class Copies : public ::testing::Test {
 protected:
  firstmove::testing::Scratch scratch;
  fs::path ours = scratch / "ours";
  fs::path theirs = scratch / "theirs";
};

TEST_F(Copies, ABackupOfALiveStoreHasAllThatWasCommittedAndReplacesNothing) {
  DiskStore live(theirs, "game", start_run("build", "live"));
  const Checkpoint checkpoint{{{"open"}, Score{1}}, 500, 2, 3};
  live.keep(at_least("a", 1));
  live.keep(checkpoint);
  live.commit();
  live.keep(at_least("b", 1));
  back_up_store(theirs, ours);
  EXPECT_EQ(bounds(ours, "a").lo, Score{1});
  EXPECT_EQ(bounds(ours, "b"), Interval{});
  EXPECT_EQ(DiskStore(ours, "game").checkpoint(checkpoint.question), checkpoint);
  EXPECT_THROW(back_up_store(theirs, ours), InputError);
}

TEST_F(Copies, AMergeNarrowsFactsKeepsWhoProvedThemAndCanBeRepeated) {
  prove(ours, "low", at_least("a", 1));
  prove(theirs, "high", at_most("a", 4));
  prove(theirs, "new", at_most("b", 0));
  EXPECT_EQ(merge_store(theirs, ours).facts, 2);
  const DiskStore store(ours, "game");
  const Fact fact = store.find({"a"}).value_or(Fact{});
  EXPECT_EQ(fact.bounds, (Interval{Score{1}, Score{4}}));
  EXPECT_EQ(store.find_run(fact.lo_run).value_or(storage::Run{}).command, "low");
  EXPECT_EQ(store.find_run(fact.hi_run).value_or(storage::Run{}).command, "high");
  const Merged again = merge_store(theirs, ours);
  EXPECT_EQ(std::tie(again.facts, again.known, again.runs), std::tuple(0, 2, 0));
}

TEST_F(Copies, StoresThatDisagreeAreNotMerged) {
  prove(ours, "right", at_least("b", 1));
  prove(theirs, "harmless", at_most("a", 0));
  prove(theirs, "wrong", at_most("b", 0));
  EXPECT_THROW(merge_store(theirs, ours), Contradiction);
  EXPECT_EQ(bounds(ours, "a"), Interval{});
}

TEST_F(Copies, AWithdrawalTakesARunAndAllThatCouldSeeItButNoOther) {
  prove(ours, "before", at_least("a", 1));
  prove(ours, "bad", at_most("a", 2));
  prove(ours, "after", at_most("b", 0));
  prove(ours, "other game", at_most("b", 0), "other");
  prove(theirs, "elsewhere", at_most("c", 0));
  merge_store(theirs, ours);
  back_up_store(ours, scratch / "old");

  EXPECT_EQ(withdraw(ours, 2, Access::read).size(), 2);
  EXPECT_EQ(bounds(ours, "a").hi, Score{2});
  withdraw(ours, 2, Access::write);
  // An old copy does not bring them back.
  EXPECT_EQ(merge_store(scratch / "old", ours).withdrawn, 2);
  EXPECT_EQ(bounds(ours, "a"), Interval{.lo = Score{1}});
  EXPECT_EQ(bounds(ours, "b"), Interval{});
  EXPECT_EQ(bounds(ours, "b", "other").hi, kDraw);
  EXPECT_EQ(bounds(ours, "c").hi, kDraw);
  EXPECT_THROW(withdraw(ours, 9, Access::write), InputError);
}

TEST_F(Copies, NothingIsMergedIfAnyTwoOfSeveralDisagree) {
  const std::array<fs::path, 3> sources{scratch / "a", scratch / "b", scratch / "c"};
  prove(sources[0], "right", at_least("a", 1));
  prove(sources[1], "harmless", at_least("b", 1));
  prove(sources[2], "wrong", at_most("a", 0));
  EXPECT_THROW(database::merge_stores(sources, ours), Contradiction);
  EXPECT_FALSE(fs::exists(ours));
  EXPECT_EQ(database::merge_stores({sources.data(), 2}, ours).size(), 2);
}

TEST_F(Copies, AStoppedBackupLeavesNothingAndTheNextRemovesWhatAKillLeft) {
  prove(theirs, "run", at_least("a", 1));
  const std::atomic<bool> stop = true;
  EXPECT_FALSE(back_up_store(theirs, ours, stop));
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);

  prove(scratch / "ours.unfinished-1", "killed", at_least("a", 1));
  const DiskStore going_on(scratch / "ours.unfinished-2", "game", start_run("", ""));
  testing::write_file(scratch / "ours.unfinished-3" / "notes.txt", "mine");
  EXPECT_TRUE(back_up_store(theirs, ours));
  EXPECT_FALSE(fs::exists(scratch / "ours.unfinished-1"));
  EXPECT_TRUE(fs::exists(scratch / "ours.unfinished-2"));
  EXPECT_TRUE(fs::exists(scratch / "ours.unfinished-3" / "notes.txt"));
}

TEST_F(Copies, ADiffFindsConflictsAndBoundsThatCross) {
  using database::Difference;
  const auto game = make_game("connect4");
  const auto compare = [&](const char* moves, Interval here, Interval there) {
    const Position position = game->parse(moves, {}).position;
    prove(ours, "ours", {position, here}, game->name().c_str());
    prove(theirs, "theirs", {position, there}, game->name().c_str());
    std::vector<Difference> found;
    database::StoreDiff(ours, theirs).compare(*game, [&](const database::ComparedPosition& each) {
      if (each.position == position) found.push_back(each.difference);
    });
    return found;
  };
  EXPECT_EQ(compare("4", {.lo = Score{1}}, {.hi = kDraw}), std::vector{Difference::conflict});
  EXPECT_EQ(compare("44", {.lo = Score{1}}, {.hi = Score{3}}),
            (std::vector{Difference::narrower_here, Difference::narrower_there}));
  // A bound that the rules give says nothing more.
  EXPECT_EQ(compare("444", {.lo = Score{1}}, {Score{1}, Score{99}}), std::vector{Difference::same});
}

}  // namespace
}  // namespace firstmove::storage
