#include "storage/facts/memory_store.h"

#include <gtest/gtest.h>

#include "solver/core/error.h"
#include "storage/facts/deferred_store.h"
#include "tests/support/scratch.h"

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

TEST(DeferredStore, LeavesNoFilesUntilItStartsWritingAndThenLosesNothing) {
  const firstmove::testing::Scratch scratch;
  {
    DeferredStore store(scratch / "store", "game");
    store.keep(drawn(1));
    store.keep(Lead{{"open"}, 5});
    store.commit();
    EXPECT_TRUE(scratch.snapshot().empty());
    store.start_writing({});
    store.keep(drawn(2));
    store.commit();
  }
  const auto before = scratch.snapshot();
  DeferredStore store(scratch / "store", "game");
  store.keep(drawn(3));
  store.commit();
  for (const int work : {1, 2, 3}) EXPECT_TRUE(store.find(drawn(work).position));
  EXPECT_EQ(store.lead({"open"}), 5);
  EXPECT_EQ(scratch.snapshot(), before);
}

TEST(DeferredStore, GoesOnInMemoryIfTheStoreIsInUse) {
  const firstmove::testing::Scratch scratch;
  const DiskStore other(scratch / "store", "game", storage::Run{});
  DeferredStore store(scratch / "store", "game");
  store.keep(drawn(1));
  EXPECT_THROW(store.start_writing({}), SystemError);
  store.keep(drawn(2));
  EXPECT_TRUE(store.find(drawn(1).position) && store.find(drawn(2).position));
}

}  // namespace
}  // namespace firstmove::storage
