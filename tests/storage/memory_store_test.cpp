#include "storage/facts/memory_store.h"

#include <gtest/gtest.h>

namespace firstmove::storage {
namespace {

Fact drawn(int work) {
  return {.position = {std::to_string(work)},
          .bounds = {kDraw, kDraw},
          .work = static_cast<Work>(work)};
}

TEST(MemoryStore, ForgetsTheCheapestWhenFull) {
  MemoryStore store(100);
  for (int number = 0; number < 1000; ++number) store.keep(drawn(number * 7 % 1000));
  EXPECT_LE(store.size(), 100);
  for (int work = 950; work < 1000; ++work) EXPECT_TRUE(store.find(drawn(work).position));
}

}  // namespace
}  // namespace firstmove::storage
