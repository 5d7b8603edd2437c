#include "storage/facts/disk_store.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "solver/core/error.h"
#include "storage/admin/statistics.h"
#include "storage/admin/withdrawal.h"
#include "storage/files/damage.h"
#include "storage/rocksdb/records.h"
#include "tests/support/scratch.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;
using firstmove::testing::read_file;
using firstmove::testing::Scratch;
using firstmove::testing::write_file;
using ::testing::HasSubstr;
using ::testing::Optional;
using ::testing::ThrowsMessage;

Fact win(int number) {
  return {.position = {std::to_string(number)}, .bounds = {.lo = Score{1}}, .move = Move{3}};
}

storage::Run run(const std::string& command) { return {"build", command, "host", 1000, 7, "game"}; }

class Store : public ::testing::Test {
 protected:
  /// A copy of the store as a kill would leave it: with its facts in the log alone.
  fs::path killed_after(int facts) {
    DiskStore store(folder, "game", run("first"));
    for (int number = 0; number < facts; ++number) {
      store.keep(win(number));
      store.commit();
    }
    fs::copy(folder, scratch / "killed", fs::copy_options::recursive);
    return scratch / "killed";
  }

  static fs::path file_in(const fs::path& store, std::string_view extension) {
    for (const auto& entry : fs::directory_iterator(store / "rocksdb")) {
      if (entry.path().extension() == extension) return entry.path();
    }
    return {};
  }

  Scratch scratch;
  fs::path folder = scratch / "store";
};

TEST_F(Store, IntersectsFactsAndRemembersWhichRunProvedEachBound) {
  const auto keep = [&](const std::string& command, const Fact& fact) {
    DiskStore store(folder, "game", run(command));
    store.keep(fact);
    store.commit();
  };
  keep("first", win(1));
  keep("nothing new", win(1));
  keep("second", {.position = {"1"}, .bounds = {.hi = Score{4}}, .work = 9, .witness = "why"});

  const DiskStore store(folder, "game");
  EXPECT_THAT(store.find({"1"}),
              Optional(Fact{{"1"}, {Score{1}, Score{4}}, Move{3}, 9, 1, 2, "why"}));
  EXPECT_THAT(store.find_run(1), Optional(run("first")));
  EXPECT_THAT(store.find_run(2), Optional(run("second")));
  EXPECT_EQ(store.find_run(3), std::nullopt);
  EXPECT_EQ(run("").started(), "1970-01-01T00:16:40Z");
}

TEST_F(Store, KeepsGamesApart) {
  {
    DiskStore store(folder, "game:4", run("first"));
    store.keep(win(41));
    store.commit();
  }
  EXPECT_FALSE(DiskStore(folder, "game:4").empty());
  EXPECT_TRUE(DiskStore(folder, "game:44").empty());
  EXPECT_EQ(DiskStore(folder, "game:44").find({"1"}), std::nullopt);
}

TEST_F(Store, AFactEndsALeadAndALeadIsNoFact) {
  DiskStore store(folder, "game", run("first"));
  store.keep(Lead{{"1"}, 500});
  store.commit();
  EXPECT_EQ(store.lead({"1"}), 500);
  EXPECT_EQ(store.find({"1"}), std::nullopt);
  store.keep(win(1));
  EXPECT_EQ(store.lead({"1"}), 0);
}

TEST_F(Store, ADisputeOfTheFirstReleaseStillBarsItsGameUntilARunIsWithdrawn) {
  {
    DiskStore store(folder, "game", run("first"));
    store.keep(win(1));
    store.commit();
  }
  {
    KeyValueStore key_values(folder, Access::write);
    key_values.put(key_of(Record::conflict, "game", {"1"}) + key_of(1),
                   encode(Fact{.bounds = {.hi = kDraw}, .lo_run = 1, .hi_run = 1}));
    key_values.commit();
  }
  EXPECT_THROW(DiskStore(folder, "game"), Contradiction);
  EXPECT_NO_THROW(DiskStore(folder, "other game"));
  EXPECT_EQ(gather_statistics(folder).games.at("game").contradictions, 1);
  withdraw(folder, 1, Access::write);
  EXPECT_NO_THROW(DiskStore(folder, "game"));
}

TEST_F(Store, RefusesASecondWriterByNameButNotAReader) {
  DiskStore store(folder, "game", run("first"));
  store.keep(win(1));
  store.commit();
  const std::string name = "process " + std::to_string(getpid()) + " on " + host_name();
  EXPECT_THAT([&] { DiskStore(folder, "game", run("second")); },
              ThrowsMessage<SystemError>(HasSubstr("in use by " + name)));
  EXPECT_TRUE(DiskStore(folder, "game").find({"1"}));
  store.keep(win(2));
  EXPECT_NO_THROW(store.commit());
}

TEST_F(Store, LeavesOtherFoldersAndFilesAlone) {
  write_file(folder / "thesis.tex", "text");
  write_file(scratch / "other" / "rocksdb" / "CURRENT", "text");
  const auto before = scratch.snapshot();
  for (const fs::path& path : {folder, folder / "thesis.tex", scratch / "other"}) {
    EXPECT_THROW(DiskStore(path, "game", run("first")), InputError);
    EXPECT_THROW(DiskStore(path, "game"), InputError);
  }
  EXPECT_EQ(scratch.snapshot(), before);
}

TEST_F(Store, RefusesAnotherFormatUnchanged) {
  {
    const DiskStore store(folder, "game", run("first"));
  }
  EXPECT_EQ(read_file(folder / "firstmove.format"), "firstmove store, format 1\n");
  write_file(folder / "firstmove.format", "firstmove store, format 2\n");
  const auto before = scratch.snapshot();
  EXPECT_THAT([&] { DiskStore(folder, "game", run("second")); },
              ThrowsMessage<SystemError>(HasSubstr("has format 2")));
  EXPECT_EQ(scratch.snapshot(), before);
}

TEST_F(Store, IsFinishedByTheNextWriterIfTheFirstDiedMakingIt) {
  write_file(folder / "firstmove.lock", "");
  fs::create_directory(folder / "rocksdb");
  EXPECT_FALSE(holds_store(folder));
  {
    const DiskStore store(folder, "game", run("first"));
  }
  EXPECT_TRUE(holds_store(folder));
}

TEST_F(Store, SurvivesAKillInTheMiddleOfAWrite) {
  const fs::path killed = killed_after(100);
  const fs::path log = file_in(killed, ".log");
  fs::resize_file(log, fs::file_size(log) - 5);
  const DiskStore store(killed, "game", run("second"));
  for (int number = 0; number < 99; ++number) EXPECT_TRUE(store.find(win(number).position));
}

TEST_F(Store, NeverStartsAfreshOverADamagedDatabase) {
  killed_after(10);
  const fs::path table = file_in(folder, ".sst");
  fs::remove(folder / "rocksdb" / "CURRENT");
  EXPECT_THROW(DiskStore(folder, "game", run("second")), SystemError);
  EXPECT_TRUE(fs::exists(table));
}

TEST_F(Store, ManyShortRunsLeaveFewFilesAndAReaderBesideThemMissesNothing) {
  constexpr int kRuns = 40;
  std::atomic<int> committed = 0;
  const std::jthread writer([&] {
    for (int number = 0; number < kRuns; ++number) {
      DiskStore store(folder, "game", run("short"));
      store.keep(win(number));
      store.commit();
      ++committed;
    }
  });
  for (int known = 0; known < kRuns;) {
    known = committed;
    if (known == 0) continue;
    const DiskStore store(folder, "game");
    for (int number = 0; number < known; ++number) ASSERT_TRUE(store.find(win(number).position));
  }
  EXPECT_LT(scratch.snapshot().size(), kRuns);
}

// Stores hold these bytes, so they can never change.
TEST(Format1, KeysAndValuesKeepTheirBytes) {
  using namespace std::string_literals;
  EXPECT_EQ(key_of(Record::fact, "game", {"\x01\x02"}), "fgame\0\x01\x02"s);
  EXPECT_EQ(key_of(Record::lead, "game", {"\x01"}), "lgame\0\x01"s);
  EXPECT_EQ(key_of(RunId{258}), "r\0\0\x01\x02"s);
  const Fact fact{{"p"}, {Score{-1}, Score{0}}, Move{0}, 300, 1, 2, "w"};
  const std::string value = "\x08\x01\x10\x00\x18\x00\x20\xac\x02\x28\x01\x30\x02\x3a\x01w"s;
  EXPECT_EQ(encode(fact), value);
  EXPECT_EQ(decode_fact({"p"}, value), fact);
  EXPECT_EQ(decode_fact({"p"}, ""), Fact{.position = {"p"}});
  EXPECT_EQ(key_of("game", Question{{"p"}, Score{1}}).substr(0, 7), "cgame\0p"s);
  EXPECT_EQ(decode_lead("\x08\x07"), 7);
  EXPECT_EQ(decode_run("\x0a\x01x\x12\x01y\x1a\x01z\x20\x05"), (storage::Run{"x", "y", "z", 5}));
}

}  // namespace
}  // namespace firstmove::storage
