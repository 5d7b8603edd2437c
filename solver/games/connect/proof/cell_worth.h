// Rates a cell for one side by the open roads through it. The provers order their turns by this.
#pragma once

#include <array>
#include <cstdint>

#include "solver/games/connect/board.h"

namespace firstmove::connect {

/// The worth of a road, indexed by how many more stones it needs to become a threat: from 0 to 4 or
/// more.
using RoadWorth = std::array<int, 5>;

/// Counts roads with a look-up table, because some processors lack popcount. Only the first eight
/// roads count.
inline int roads_in(std::uint64_t word, const Crossing& crossing) {
  static constexpr auto kCounts = [] {
    std::array<std::uint8_t, 256> counts{};
    for (std::size_t bits = 1; bits < counts.size(); ++bits) {
      counts[bits] = counts[bits / 2] + (bits % 2);
    }
    return counts;
  }();
  return kCounts[((word & crossing.roads) >> crossing.shift) % kCounts.size()];
}

inline int worth_along(const Board& board, Side side, const Crossing& crossing,
                       const RoadWorth& worth) {
  int sum = 0;
  int nearer = 0;
  constexpr int kKinds = std::tuple_size_v<RoadWorth>;
  for (int beyond = 0; beyond < kKinds; ++beyond) {
    const int lack = beyond + 1 < kKinds ? board.shape().p + beyond : board.shape().k;
    const int within = roads_in(board.open(side, lack, crossing.word), crossing);
    sum += worth[beyond] * (within - nearer);
    nearer = within;
  }
  return sum;
}

inline int worth_of(const Board& board, Side side, Cell cell, const RoadWorth& worth) {
  int sum = 0;
  for (const Crossing& crossing : board.geometry().crossings[cell]) {
    sum += worth_along(board, side, crossing, worth);
  }
  return sum;
}

}  // namespace firstmove::connect
