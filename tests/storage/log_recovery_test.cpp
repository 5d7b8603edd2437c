// Stores as a power cut leaves them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "storage/files/damage.h"
#include "storage/rocksdb/key_value_store.h"
#include "tests/support/scratch.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;
using firstmove::testing::read_file;
using firstmove::testing::Scratch;
using firstmove::testing::write_file;

constexpr std::size_t kBlock = 32768;

constexpr int kSynced = 48;
constexpr int kAll = 96;

std::string key(int number) { return std::to_string(1000 + number); }
/// Its record takes a sixteenth of a block of the log, so that RocksDB can skip a block in silence.
std::string value(char letter) {
  std::string text(2021, letter);
  return text;
}

fs::path log_of(const fs::path& store) {
  for (const auto& entry : fs::directory_iterator(rocksdb_folder(store))) {
    if (entry.path().extension() == ".log") return entry.path();
  }
  return {};
}

/// The store holds old values in its sorted files, and new ones in its log. Half of the log is
/// synced.
class PowerCut : public ::testing::Test {
 protected:
  PowerCut() {
    KeyValueStore store(scratch / "live", Access::write);
    const auto write = [&](int first, int end, char letter) {
      for (int number = first; number < end; ++number) {
        store.put(key(number), value(letter));
        store.commit();
      }
    };
    write(0, kAll, 'o');
    old_log = read_file(log_of(store.folder()));
    store.flush();
    old_marker = read_file(store.folder() / "firstmove.synced");
    write(0, kSynced, 'n');
    store.sync();
    const std::string marker = read_file(store.folder() / "firstmove.synced");
    synced_log = read_file(log_of(store.folder()));
    write(kSynced, kAll, 'n');
    log = read_file(log_of(store.folder()));
    fs::copy(store.folder(), scratch / "cut", fs::copy_options::recursive);
    write_file(scratch / "cut/firstmove.synced", marker);
  }

  fs::path store_with(const std::string& damaged_log) {
    const fs::path folder = scratch / std::to_string(++copies);
    fs::copy(scratch / "cut", folder, fs::copy_options::recursive);
    write_file(log_of(folder), damaged_log);
    return folder;
  }

  static int new_values(const fs::path& folder, Access access) {
    const KeyValueStore store(folder, access);
    int count = 0;
    for (int number = 0; number < kAll; ++number)
      count += store.get(key(number)) == value('n') ? 1 : 0;
    return count;
  }

  static void expect_refused_and_salvaged(const fs::path& folder) {
    const std::string before = read_file(log_of(folder));
    EXPECT_THROW(KeyValueStore(folder, Access::read), Damage);
    EXPECT_THROW(KeyValueStore(folder, Access::write), Damage);
    EXPECT_EQ(read_file(log_of(folder)), before);
    EXPECT_THROW(KeyValueStore(folder, Access::read), Damage);
    EXPECT_GT(new_values(folder, Access::salvage), 0);
  }

  Scratch scratch;
  std::string old_log;
  std::string old_marker;
  std::string synced_log;
  std::string log;
  int copies = 0;
};

TEST_F(PowerCut, AnyUnsyncedTailOpensWithAllThatWasSynced) {
  const std::size_t end = synced_log.size();
  for (const std::string& damaged :
       {synced_log + std::string(5000, '\0'), synced_log + std::string(2 * kBlock, 'x'),
        synced_log + old_log, synced_log + old_log.substr(end),
        std::string(log).replace(end, 512, 512, '\0'),
        std::string(log).replace(4 * kBlock, kBlock, kBlock, '\0'),
        std::string(log).replace(4 * kBlock, kBlock, old_log, 0, kBlock)}) {
    const fs::path folder = store_with(damaged);
    const int kept = new_values(folder, Access::read);
    EXPECT_THAT(kept, ::testing::AllOf(::testing::Ge(kSynced), ::testing::Lt(kAll))) << folder;
    EXPECT_EQ(new_values(folder, Access::write), kept) << folder;
    EXPECT_EQ(new_values(folder, Access::read), kept) << folder;
  }
}

TEST_F(PowerCut, AnOldLogInPlaceOfAnEmptyOneBringsNothingBack) {
  const fs::path folder = store_with(log);
  EXPECT_EQ(new_values(folder, Access::write), kAll);
  write_file(log_of(folder), old_log);
  EXPECT_EQ(new_values(folder, Access::read), kAll);
  EXPECT_EQ(new_values(folder, Access::write), kAll);
}

TEST_F(PowerCut, DamageToTheSyncedPartIsAnErrorWhateverTheMarkerSays) {
  for (const std::string& damaged :
       {std::string(log).replace(kBlock + 100, 1, "!"), std::string(log).replace(100, 1, "!"),
        std::string(log).replace(0, kBlock, kBlock, '\0'),
        std::string(log).replace(kBlock, kBlock, kBlock, '\0')}) {
    expect_refused_and_salvaged(store_with(damaged));
    for (const std::string& marker : {old_marker, std::string(42, '\0')}) {
      const fs::path folder = store_with(damaged);
      write_file(folder / "firstmove.synced", marker);
      expect_refused_and_salvaged(folder);
    }
  }
}

TEST_F(PowerCut, ALogThatIsCutShortOfTheSyncedPartIsAnError) {
  expect_refused_and_salvaged(store_with(log.substr(0, synced_log.size() / 2)));
}

TEST_F(PowerCut, WithoutTheMarkerOnlyHalfARecordAtTheEndIsDropped) {
  const fs::path holed = store_with(std::string(log).replace(4 * kBlock, kBlock, kBlock, '\0'));
  const fs::path torn = store_with(log.substr(0, log.size() - 5));
  for (const fs::path& folder : {holed, torn}) fs::remove(folder / "firstmove.synced");
  expect_refused_and_salvaged(holed);
  EXPECT_EQ(new_values(torn, Access::write), kAll - 1);
}

}  // namespace
}  // namespace firstmove::storage
