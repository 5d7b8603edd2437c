// Tablebases made by several ranks in one process, some of which do not see the store, stop or
// hang.
#include "jobs/retrograde/retro.h"

#include <gtest/gtest.h>

#include <deque>
#include <filesystem>
#include <thread>

#include "jobs/cluster/local_transport.h"
#include "solver/registry.h"
#include "storage/files/journal.h"
#include "tests/support/scratch.h"

namespace firstmove::jobs {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, std::size_t>;

/// Carries parcels between workers that each have one thread.
class Ranks final : public Transport {
 public:
  /// The ranks from `keepers` on do not see the store.
  Ranks(int count, int keepers) : ranks_(count), keepers_(keepers) {}

  [[nodiscard]] int workers() const override { return static_cast<int>(ranks_.size()); }

  void send(int worker, workers::Order order) override {
    if (auto* task = std::get_if<workers::RetroTask>(&order); task != nullptr && worker >= keepers_)
      task->store += "/elsewhere";
    ranks_[worker].send(0, std::move(order));
  }

  std::optional<Letter> receive(std::chrono::microseconds /*patience*/) override {
    for (int rank = 0; rank < workers(); ++rank) {
      if (rank == silent) continue;
      for (const workers::Parcel& parcel : ranks_[rank].take_parcels()) {
        ranks_[parcel.rank].deliver(rank, *parcel.bytes);
        on_parcel();
      }
      if (auto letter = ranks_[rank].receive({})) return Letter{rank, std::move(letter->report)};
    }
    std::this_thread::sleep_for(std::chrono::microseconds(50));
    // Only a silent rank can lose its lease, however slow the machine.
    if (silent < 0) return std::nullopt;
    time_ += std::chrono::milliseconds(100);
    for (beating_ = (beating_ + 1) % workers(); beating_ == silent;) beating_ = 0;
    return std::exchange(beats_, !beats_) ? std::optional(Letter{beating_, workers::Heartbeat{}})
                                          : std::nullopt;
  }

  [[nodiscard]] Clock::time_point now() const override { return time_; }

  int silent = -1;
  std::function<void()> on_parcel = [] {};

 private:
  std::deque<LocalTransport> ranks_;
  int keepers_;
  Clock::time_point time_ = Clock::now();
  int beating_ = 0;
  bool beats_ = false;
};

class RetroThreads : public ::testing::TestWithParam<const char*> {
 protected:
  std::optional<RankUses> make(Ranks& ranks, StopToken stop = {}) {
    WorkerPool pool(ranks);
    pool.set_up({.game = game->name(), .threads = 1, .memory = kLeastMemory});
    return complete_table(*game, table, pool,
                          {.scratch = folder.path(),
                           .stop = stop,
                           .on_damage = [&](const std::string& file) { damaged.push_back(file); }});
  }

  /// Takes the table's files away.
  Files take_files() {
    Files files;
    for (const auto& entry : fs::directory_iterator(table.folder()))
      files[entry.path().filename()] = std::hash<std::string>{}(testing::read_file(entry.path()));
    fs::remove_all(table.folder());
    return files;
  }

  /// Stops once the manifest has so many solved levels, and so leaves some levels unsolved.
  void make_levels(Ranks& ranks, std::size_t levels) {
    std::atomic<bool> stop = false;
    ranks.on_parcel = [&] {
      const auto manifest = storage::decode_manifest(storage::read_manifest(table));
      stop = manifest && manifest->solved.size() >= levels;
    };
    const std::function<bool()> condition = [&] { return stop.load(); };
    ASSERT_FALSE(make(ranks, StopToken().or_when(&condition)));
  }

  Files files_of_one_rank() {
    Ranks one(1, 1);
    make(one);
    return take_files();
  }

  testing::Scratch folder;
  std::unique_ptr<Game> game = make_game(GetParam());
  storage::TableEntry table{folder.path(), game->name(), game->fold(game->start()).position,
                            game->material() != nullptr ? Precision::exact : Precision::value};
  std::vector<std::string> damaged;
  const Files alone = files_of_one_rank();
};

TEST_P(RetroThreads, RanksWithoutTheStoreSendItTheirWorkAndMakeTheSameFiles) {
  Ranks ranks(4, 2);
  const RankUses uses = make(ranks).value_or(RankUses{});
  EXPECT_EQ(take_files(), alone);
  ASSERT_EQ(uses.size(), 4U);
  std::uint64_t sent = 0;
  std::uint64_t received = 0;
  for (std::size_t rank = 0; rank < uses.size(); ++rank) {
    EXPECT_EQ(uses[rank].sees_store, rank < 2);
    EXPECT_EQ(uses[rank].bytes_sent_to_store > 0, rank >= 2);
    sent += uses[rank].bytes_sent;
    received += uses[rank].bytes_received;
  }
  EXPECT_EQ(sent, received);
  for (const workers::RankUse& use : uses)
    EXPECT_LT(2 * uses.size() * std::max(use.bytes_sent, use.bytes_received), 3 * sent);
}

TEST_P(RetroThreads, TheOthersGoOnWithoutARankThatHangs) {
  Ranks ranks(3, 3);
  int parcels = 0;
  ranks.on_parcel = [&] { ranks.silent = ++parcels > 60 ? 1 : -1; };
  const RankUses uses = make(ranks).value_or(RankUses{});
  ASSERT_EQ(uses.size(), 3U);
  EXPECT_EQ(uses[1].bytes_sent, 0U);
  EXPECT_EQ(take_files(), alone);
}

INSTANTIATE_TEST_SUITE_P(EachKind, RetroThreads, ::testing::Values("connect4:5x4", "loa:4"));

class RetroJournals : public RetroThreads {};

TEST_P(RetroJournals, AStoppedTableGoesOnWithOtherRanksAndSolvesNoSectorTwice) {
  Ranks first(3, 1);
  make_levels(first, 1);
  Ranks second(2, 2);
  bool again = false;
  second.on_parcel = [&] {
    const storage::JournalName top{storage::JournalName::Kind::results, 5};
    again = again || fs::exists(top.path(table, 3)) || fs::exists(top.path(table, 4));
  };
  ASSERT_TRUE(fs::exists(storage::work_folder(table) / "results-05.0"));
  EXPECT_TRUE(make(second));
  EXPECT_FALSE(again);
  EXPECT_TRUE(damaged.empty());
  EXPECT_EQ(take_files(), alone);
}

TEST_P(RetroJournals, NoDamageToAJournalOrTheManifestChangesTheTable) {
  for (const char* kind : {"seeds", "answers", "results", "manifest"}) {
    Ranks first(2, 2);
    make_levels(first, 1);
    for (const auto& entry : fs::directory_iterator(storage::work_folder(table))) {
      if (!entry.path().filename().string().starts_with(kind)) continue;
      std::string bytes = testing::read_file(entry.path());
      bytes.at(bytes.size() / 2) ^= 4;
      testing::write_file(entry.path(), bytes);
    }
    damaged.clear();
    Ranks second(2, 1);
    EXPECT_TRUE(make(second));
    // Seeds are simply made again. Without the others, the work starts over, and says so.
    EXPECT_EQ(damaged.empty(), kind == std::string("seeds")) << kind;
    EXPECT_EQ(take_files(), alone) << kind;
  }
}

INSTANTIATE_TEST_SUITE_P(Sectors, RetroJournals, ::testing::Values("connect4:5x4"));

TEST(RetroExchange, AMessageThatCannotBeKeptEndsTheSweep) {
  const testing::Scratch folder;
  workers::Exchange receiver(1, [](const workers::Parcel&) {});
  receiver.join({0, 1}, 0);
  std::filesystem::create_directory(folder / "scratch");
  receiver.inbox().set_room(0, folder / "scratch");
  std::filesystem::remove(folder / "scratch");
  workers::Parcel parcel;
  workers::Exchange sender(1, [&](workers::Parcel sent) { parcel = std::move(sent); });
  sender.join({0, 1}, 1);
  sender.send(0, {.topic = 7}, std::string(kMebibyte, 'x'));
  ASSERT_NE(parcel.bytes, nullptr);
  EXPECT_ANY_THROW(receiver.deliver(1, *parcel.bytes));
  EXPECT_TRUE(receiver.cancelled());
}

}  // namespace
}  // namespace firstmove::jobs
