#include <gtest/gtest.h>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

// A change that is meant to leave the search alone must leave this count alone.
TEST(Bench, GivesTheSignatureOfTheSearch) {
  const Scratch folder;
  EXPECT_EQ(run(folder, {"bench", "--json"}).json()["nodes"], 4'950'010);
}

}  // namespace
}  // namespace firstmove::testing
