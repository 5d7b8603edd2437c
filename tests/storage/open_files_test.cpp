// Stores that have more files than the process may open.
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <string>

#include "storage/rocksdb/key_value_store.h"
#include "tests/support/scratch.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;

constexpr int kMostOpen = 64;
constexpr int kFiles = 100;

std::string key_number(int number) { return std::to_string(1000 + number); }

int sorted_files_in(const fs::path& store) {
  int count = 0;
  for (const auto& entry : fs::directory_iterator(rocksdb_folder(store)))
    count += entry.path().extension() == ".sst" ? 1 : 0;
  return count;
}

int count_of(const KeyValueStore& store, const std::string& value) {
  int count = 0;
  for (int number = 0; number < kFiles; ++number)
    count += store.get(key_number(number)) == value ? 1 : 0;
  return count;
}

class FewDescriptors : public ::testing::Test {
 protected:
  FewDescriptors() {
    getrlimit(RLIMIT_NOFILE, &before);
    const rlimit few{kMostOpen, before.rlim_max};
    setrlimit(RLIMIT_NOFILE, &few);
  }
  ~FewDescriptors() override { setrlimit(RLIMIT_NOFILE, &before); }

  rlimit before{};
  firstmove::testing::Scratch scratch;
};

TEST_F(FewDescriptors, ReadersKeepTheirViewWhileAWriterCompactsTheirFilesAway) {
  const fs::path folder = scratch / "store";
  {
    // RocksDB does not merge files whose keys do not overlap.
    KeyValueStore writer(folder, Access::write);
    for (int number = 0; number < kFiles; ++number) {
      writer.put(key_number(number), "old");
      writer.commit();
      writer.flush();
    }
  }
  ASSERT_GT(sorted_files_in(folder), kMostOpen);
  const KeyValueStore reader(folder, Access::read);
  const KeyValueStore other_reader(folder, Access::read);
  {
    KeyValueStore writer(folder, Access::write);
    EXPECT_EQ(count_of(writer, "old"), kFiles);
    for (int round = 0; round < 4; ++round) {
      for (int number = 0; number < kFiles; ++number) writer.put(key_number(number), "new");
      writer.commit();
      writer.flush();
    }
  }
  ASSERT_LT(sorted_files_in(folder), kMostOpen);
  EXPECT_EQ(count_of(reader, "old"), kFiles);
  EXPECT_NO_THROW(other_reader.verify());
  EXPECT_EQ(count_of(other_reader, "old"), kFiles);
  EXPECT_EQ(count_of(KeyValueStore(folder, Access::read), "new"), kFiles);
}

}  // namespace
}  // namespace firstmove::storage
