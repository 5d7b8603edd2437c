// A board that keeps each road's stone count up to date.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>

#include "solver/games/connect/geometry.h"

namespace firstmove::connect {

/// The stones of each side.
using Placed = std::array<Cells, 2>;

/// The counts are in unary: for each side and each n, the set of roads with at least n of its
/// stones. Placing a stone advances up to k roads in each direction, all within one word. A
/// question such as "has Black an open road that lacks two stones?" takes a few vector operations.
///
/// A road is *open* for a side if the other has no stone in it.
class Board {
 public:
  explicit Board(const Geometry& geometry, const Placed& stones = {}) : g_(&geometry) {
    for (const Side side : {Side::first, Side::second}) {
      at_least_[index(side)][0] = geometry.all_roads;
      for (const Cell cell : Each(stones[index(side)])) place(side, cell);
    }
  }

  [[nodiscard]] const Geometry& geometry() const { return *g_; }
  [[nodiscard]] const Shape& shape() const { return g_->shape; }
  [[nodiscard]] const Placed& stones() const { return stones_; }
  [[nodiscard]] const Cells& stones(Side side) const { return stones_[index(side)]; }
  [[nodiscard]] Cells empty() const { return g_->cells & ~(stones_[0] | stones_[1]); }
  [[nodiscard]] bool is_empty(Cell cell) const {
    return !has(stones_[0], cell) && !has(stones_[1], cell);
  }
  /// A side's stones along a line, a bit for each place.
  [[nodiscard]] std::uint32_t line(Side side, int number) const {
    return lines_[number][index(side)];
  }
  [[nodiscard]] std::uint64_t hash(Side side) const { return hashes_[index(side)]; }
  [[nodiscard]] std::uint64_t hash() const { return hashes_[0] ^ hashes_[1]; }

  void place(Side side, Cell cell) {
    assert(has(g_->cells, cell) && is_empty(cell));
    toggle(side, cell);
    shape().k == kUsualK ? count_up(side, cell, kUsualK) : count_up(side, cell, shape().k);
  }

  void remove(Side side, Cell cell) {
    assert(has(stones(side), cell));
    toggle(side, cell);
    shape().k == kUsualK ? count_down(side, cell, kUsualK) : count_down(side, cell, shape().k);
  }

  /// One word of the side's open roads that lack at most `lack` stones.
  [[nodiscard]] std::uint64_t open(Side side, int lack, int word) const {
    return at_least_[index(side)][std::max(0, shape().k - lack)][word] &
           ~at_least_[index(other(side))][1][word];
  }

  /// The same for exactly `lack` stones.
  [[nodiscard]] std::uint64_t lacking(Side side, int lack, int word) const {
    if (lack > shape().k) return 0;
    return open(side, lack, word) & ~at_least_[index(side)][shape().k - lack + 1][word];
  }

  /// Adds the side's open roads that lack at most `lack` stones to a set.
  void add_open(Side side, int lack, Roads& set) const {
    const Roads& own = at_least_[index(side)][std::max(0, shape().k - lack)];
    const Roads& closed = at_least_[index(other(side))][1];
    for (int word = 0; word < kRoadWords; ++word) set[word] |= own[word] & ~closed[word];
  }

  [[nodiscard]] Roads open(Side side, int lack) const {
    Roads set{};
    add_open(side, lack, set);
    return set;
  }

  [[nodiscard]] bool any_open(Side side, int lack) const {
    const Roads& own = at_least_[index(side)][std::max(0, shape().k - lack)];
    const Roads& closed = at_least_[index(other(side))][1];
    std::uint64_t found = 0;
    for (int word = 0; word < kRoadWords; ++word) found |= own[word] & ~closed[word];
    return found != 0;
  }

  /// A road's empty cells: bit n stands for the cell n steps from its first.
  [[nodiscard]] std::uint32_t gaps(const Road& road) const {
    const std::uint32_t taken = lines_[road.line][0] | lines_[road.line][1];
    return ~taken >> road.place & ((1U << shape().k) - 1);
  }

  /// A road's empty cells, as Stones. The road must lack at most kMaxTurn stones.
  [[nodiscard]] Stones gaps(int number) const {
    const Road& road = g_->roads[number];
    Stones cells;
    for (const int along : Each(gaps(road))) cells.add(road.first + (along * road.step));
    return cells;
  }

 private:
  /// This k has its own code path, so that the compiler unrolls the loops.
  static constexpr int kUsualK = 6;

  void toggle(Side side, Cell cell) {
    stones_[index(side)].words[cell / 64] ^= std::uint64_t{1} << (cell % 64);
    hashes_[index(side)] ^= g_->salt[cell][index(side)];
    for (const Crossing& crossing : g_->crossings[cell]) {
      lines_[crossing.line][index(side)] ^= 1U << crossing.place;
    }
  }

  [[gnu::always_inline]] void count_up(Side side, Cell cell, int k) {
    auto& planes = at_least_[index(side)];
    for (const Crossing crossing : g_->crossings[cell]) {
      std::uint64_t rising = crossing.roads;
      for (int n = 1; n <= k; ++n) {
        const std::uint64_t before = planes[n][crossing.word];
        planes[n][crossing.word] = before | rising;
        rising &= before;
      }
    }
  }

  [[gnu::always_inline]] void count_down(Side side, Cell cell, int k) {
    auto& planes = at_least_[index(side)];
    for (const Crossing crossing : g_->crossings[cell]) {
      std::uint64_t above = 0;
      for (int n = k; n >= 1; --n) {
        const std::uint64_t before = planes[n][crossing.word];
        planes[n][crossing.word] = (before & ~crossing.roads) | above;
        above = before;
      }
    }
  }

  const Geometry* g_;
  Placed stones_{};
  std::array<std::uint64_t, 2> hashes_{};
  std::array<std::array<std::uint32_t, 2>, kMaxLines> lines_{};
  std::array<std::array<Roads, kMaxSide + 2>, 2> at_least_{};
};

/// Keeps stones on a board for as long as it lives. The cells must be empty.
template <class List = Stones>
class Trial {
 public:
  Trial(Board& board, Side side, const List& cells) : board_(board), side_(side), cells_(cells) {
    for (const Cell cell : cells_) board_.place(side_, cell);
  }
  ~Trial() {
    for (const Cell cell : cells_) board_.remove(side_, cell);
  }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

 private:
  Board& board_;
  Side side_;
  List cells_;
};

}  // namespace firstmove::connect
