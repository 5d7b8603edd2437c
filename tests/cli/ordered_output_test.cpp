#include "cli/batch/ordered_output.h"

#include <gtest/gtest.h>

#include <random>

#include "tests/support/scratch.h"

namespace firstmove::cli {
namespace {

using firstmove::testing::read_file;
using firstmove::testing::Scratch;

TEST(OrderedOutput, KeepsTheOrderWhateverComesLateAndHoweverMuchWaits) {
  const Scratch folder;
  io::OutputFile file(folder / "out");
  OrderedOutput output(file);
  std::mt19937_64 random(1);
  std::string wanted;
  std::vector<std::pair<std::size_t, std::string>> late;
  const auto fill_one = [&] {
    std::swap(late[random() % late.size()], late.back());
    output.fill(late.back().first, late.back().second);
    late.pop_back();
  };
  for (std::size_t row = 0; row < 3000; ++row) {
    const std::string text = std::to_string(row) + std::string(random() % 8000, '.');
    wanted += text;
    if (random() % 10 == 0) {
      output.reserve(row);
      late.emplace_back(row, text);
    } else {
      output.tail() += text;
    }
    // Megabytes pile up behind a place, and then all of them drain.
    while (!late.empty() && (row % 1000 == 900 || random() % 20 == 0)) fill_one();
    if (random() % 3 == 0) output.seal();
    if (random() % 3 == 0) output.write_sealed();
  }
  while (!late.empty()) fill_one();
  output.seal();
  output.tail() += "not sealed";
  output.write_sealed();
  file.commit();
  EXPECT_TRUE(read_file(folder / "out") == wanted);
}

}  // namespace
}  // namespace firstmove::cli
