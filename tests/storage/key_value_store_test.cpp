#include "storage/rocksdb/key_value_store.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "tests/support/scratch.h"

namespace firstmove::storage {
namespace {

TEST(KeyValueStore, AgreesWithAMapThroughBackgroundCommitsAndFilters) {
  constexpr int kKeys = 3000;
  const firstmove::testing::Scratch scratch;
  std::mt19937_64 random(1);
  std::map<std::string, std::string> wanted;
  const auto agrees = [&](const KeyValueStore& store, const std::string& key) {
    return store.get(key) == (wanted.contains(key) ? std::optional(wanted[key]) : std::nullopt);
  };
  for (int opening = 0; opening < 2; ++opening) {
    KeyValueStore store(scratch / "db", Access::write);
    for (int step = 0; step < 4 * kKeys; ++step) {
      const std::string key = std::to_string(random() % kKeys);
      ASSERT_TRUE(agrees(store, key)) << key;
      if (random() % 2 == 0) {
        store.put(key, wanted[key] = std::to_string(step));
      } else {
        store.erase(key);
        wanted.erase(key);
      }
      if (random() % 50 == 0 && !store.committing()) store.begin_commit();
      if (random() % 500 == 0) store.commit();
      store.expect_more_look_ups();
    }
    store.begin_commit();
  }
  KeyValueStore reader(scratch / "db", Access::read);
  for (int step = 0; step < 2 * kKeys; ++step) {
    ASSERT_TRUE(agrees(reader, std::to_string(step % kKeys)));
    reader.expect_more_look_ups();
  }
}

}  // namespace
}  // namespace firstmove::storage
