#include "solver/guide/look_graph.h"

#include <gtest/gtest.h>

#include <cstring>
#include <thread>
#include <vector>

#include "solver/solver.h"

namespace firstmove::guide {
namespace {

/// Adds a spot whose state is its number. Returns whether the graph then has that state for it.
bool add_numbered(LookGraph& graph, std::uint64_t number) {
  Chunk state{};
  std::memcpy(state.bytes.data(), &number, sizeof(number));
  const auto pinned = graph.pin();
  const std::uint32_t at = graph.spot_for(name_of(number, kDraw), &state, kDraw, Minimax(0.5F));
  return at == 0 ? graph.full() : graph.state_of(at)->bytes == state.bytes;
}

bool has_numbered(const LookGraph& graph, std::uint64_t number) {
  return graph.find(name_of(number, kDraw)).name == name_of(number, kDraw);
}

TEST(LookGraph, GrowsOnlyForALookThatNeedsItAndKeepsWhatItHas) {
  LookGraph graph(1, {.first = kMebibyte, .further = 7 * kMebibyte}, false);
  EXPECT_EQ(graph.begin_look(100, 8), 100);
  std::uint64_t count = 0;
  while (!graph.full()) ASSERT_TRUE(add_numbered(graph, ++count));

  const Work most = graph.begin_look(kUnlimitedWork, 8);
  EXPECT_NEAR(static_cast<double>(most) / static_cast<double>(count), 4, 0.1);
  EXPECT_FALSE(graph.full());
  for (std::uint64_t number = 1; number <= count; ++number)
    ASSERT_TRUE(has_numbered(graph, number));

  while (!graph.full()) ASSERT_TRUE(add_numbered(graph, ++count));
  graph.clear_if_full();
  EXPECT_EQ(graph.clearings(), 1);
  EXPECT_FALSE(has_numbered(graph, 1));
}

TEST(LookGraph, NeverGivesThreadsAnotherPositionsStateWhileItGrowsAndIsEmptied) {
  LookGraph graph(1, {.first = kMebibyte / 16, .further = kMebibyte / 4}, true);
  {
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (std::uint64_t number = 1; number < 5000; ++number) {
          graph.begin_look(number / 8, 8);
          if (graph.full()) graph.clear_if_full();
          ASSERT_TRUE(add_numbered(graph, number));
        }
      });
    }
  }
  EXPECT_GT(graph.clearings(), 2);
}

}  // namespace
}  // namespace firstmove::guide
