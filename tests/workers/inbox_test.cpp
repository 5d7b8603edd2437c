#include "workers/retrograde/inbox.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/scratch.h"

namespace firstmove::workers {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

TEST(Inbox, WhatDoesNotFitInMemoryComesBackFromFilesWithoutAName) {
  const testing::Scratch folder;
  Inbox inbox;
  inbox.set_room(8, folder.path());
  const Address one{2, {1, 0}};
  const Address other{2, {1, 1}};
  inbox.put(one, "it fits");
  inbox.put(other, "the first to spill");
  inbox.put(one, "the second");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
  EXPECT_THAT(inbox.read(other), ElementsAre("the first to spill"));
  EXPECT_THAT(inbox.take(one), UnorderedElementsAre("it fits", "the second"));
  EXPECT_THAT(inbox.keys(2), ElementsAre(other.key));
  inbox.drop(2);
  EXPECT_TRUE(inbox.read(other).empty());
  EXPECT_EQ(inbox.peak(), 35U);

  // The memory is free again, so only the long message needs the folder.
  std::filesystem::remove(folder.path());
  inbox.put(one, "it fits");
  EXPECT_ANY_THROW(inbox.put(one, "this does not"));
}

}  // namespace
}  // namespace firstmove::workers
