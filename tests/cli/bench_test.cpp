#include <gtest/gtest.h>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

// A change that is meant to leave the search alone must leave these counts alone.
TEST(Bench, GivesTheSignatureOfTheSearch) {
  const Scratch folder;
  const auto bench = run(folder, {"bench", "--json"}).json();
  EXPECT_EQ(bench["nodes"], 4'950'024);
  EXPECT_EQ(bench["guided_nodes"], 321'205);
}

}  // namespace
}  // namespace firstmove::testing
