// Checks the records of the released store that no command prints.
#include <gtest/gtest.h>

#include <filesystem>
#include <map>

#include "solver/registry.h"
#include "storage/facts/disk_store.h"
#include "tests/support/scratch.h"

namespace firstmove::storage {
namespace {

class ReleasedStore : public ::testing::Test {
 protected:
  ReleasedStore() {
    std::filesystem::copy(FIRSTMOVE_RELEASED "/store", folder.path(),
                          std::filesystem::copy_options::recursive);
  }

  testing::Scratch folder;
};

/// Decodes a record and encodes it again, so a field that is no longer read changes the result.
std::string rewritten(Record record, std::string_view key, std::string_view value) {
  switch (record) {
    case Record::checkpoint: return encode(decode_checkpoint({}, value));
    case Record::lead: return encode(Lead{{}, decode_lead(value)});
    case Record::run: return encode(decode_run(value));
    case Record::status: return encode(decode_status(value));
    case Record::table: return encode(decode_table({}, key, value));
    default: return encode(decode_fact({}, value));
  }
}

TEST_F(ReleasedStore, EveryFieldOfEveryRecordIsRead) {
  const std::map<Record, int> counts{{Record::checkpoint, 5}, {Record::fact, 532},
                                     {Record::imported, 4},   {Record::lead, 10},
                                     {Record::run, 32},       {Record::status, 28},
                                     {Record::table, 9},      {Record::certified, 11}};
  const KeyValueStore store(folder.path(), Access::read);
  for (const auto& kind : counts) {
    int found = 0;
    store.scan(prefix_of(kind.first), [&](std::string_view key, std::string_view value) {
      ++found;
      EXPECT_EQ(rewritten(kind.first, key, value), value) << key;
      return true;
    });
    EXPECT_EQ(found, kind.second) << prefix_of(kind.first);
  }
}

TEST_F(ReleasedStore, TheStoppedRunFindsItsCheckpointAndItsLead) {
  const auto game = make_game("connect4");
  const DiskStore store(folder.path(), game->name());
  const auto after = [&](std::string_view moves) {
    return game->fold(game->parse(moves, {}).position).position;
  };
  const Checkpoint checkpoint = store.checkpoint({after("3"), Score(1)}).value_or(Checkpoint{});
  EXPECT_EQ(checkpoint.work, 3'175'335);
  EXPECT_EQ(checkpoint.yielded, 7);
  EXPECT_EQ(store.lead(after("32")), 1'414'400);
}

}  // namespace
}  // namespace firstmove::storage
