// Keeps the fuzz targets alive in every build: each gets its seeds, and seeded damage to them.
#include <gtest/gtest.h>

#include <filesystem>
#include <random>

#include "tests/fuzz/targets.h"
#include "tests/support/scratch.h"

namespace firstmove::testing {
namespace {

TEST(FuzzTargets, SurviveTheirSeedsCutShortAndDamaged) {
  int seeds = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(FIRSTMOVE_SEEDS)) {
    if (!file.is_regular_file()) continue;
    const std::string name = file.path().parent_path().filename();
    const std::string seed = read_file(file);
    std::mt19937_64 random(seed.size());
    ASSERT_NO_THROW(fuzz(name, seed)) << file;
    for (int round = 0; round < 40; ++round) {
      std::string bytes =
          seed.substr(0, round % 4 == 0 ? 1 + (random() % seed.size()) : seed.size());
      bytes[random() % bytes.size()] = seed[random() % seed.size()];
      ASSERT_NO_THROW(fuzz(name, bytes)) << file << ": " << bytes;
    }
    ++seeds;
  }
  EXPECT_GT(seeds, 20);
}

}  // namespace
}  // namespace firstmove::testing
