// The roads that a side could complete in its next turn, and what it takes to stop them all.
// This is for games with one or two stones a turn.
#pragma once

#include <cstdint>

#include "solver/games/connect/board.h"
#include "solver/games/connect/short_list.h"

namespace firstmove::connect {

/// The most stones a turn for which threats are counted.
inline constexpr int kMaxThreatTurn = 2;

/// If a position has more roads than this class can hold, it counts too few threats, never too
/// many.
class Threats {
 public:
  /// A road's empty cells. Both are the same cell if the road has only one.
  struct Gap {
    std::int16_t a;
    std::int16_t b;

    [[nodiscard]] bool has(Cell cell) const { return a == cell || b == cell; }
  };

  /// There are at most four: the first road has two empty cells, and after either, so has the first
  /// road that remains.
  using Blocks = ShortList<Stones, 4>;

  Threats() = default;
  /// The side must not have a full road.
  Threats(const Board& board, Side side);

  /// Adds a road whose empty cells are `gaps`, as Board::gaps gives them.
  void add(const Road& road, std::uint32_t gaps) {
    const auto at = [&](int along) {
      return static_cast<std::int16_t>(road.first + (along * road.step));
    };
    gaps_.add({at(__builtin_ctz(gaps)), at(31 - __builtin_clz(gaps))});
  }

  void add(Gap gap) { gaps_.add(gap); }

  [[nodiscard]] bool empty() const { return gaps_.empty(); }
  [[nodiscard]] const ShortList<Gap, 64>& gaps() const { return gaps_; }

  /// The fewest stones that meet every road. This is not the number of roads: `..XXXX..` has three
  /// roads and two threats. It counts no further than 3.
  [[nodiscard]] int count() const;

  [[nodiscard]] bool stopped_by(const Stones& stones) const {
    return std::ranges::all_of(gaps_,
                               [&](Gap gap) { return stones.has(gap.a) || stones.has(gap.b); });
  }

  /// Every minimal set of at most `most` stones, up to two, that meets all the roads. Smaller sets
  /// come first. Without threats, the only such set is empty.
  [[nodiscard]] Blocks blocks(int most) const;

 private:
  /// The cells that meet all the roads which `taken` does not: none, one or two. Returns false if
  /// there are no such roads.
  bool common_cells(Cell taken, Gap& cells) const;

  ShortList<Gap, 64> gaps_;
};

/// The cells in any of the blocks.
ShortList<Cell, 8> cells_in(const Threats::Blocks& blocks);

}  // namespace firstmove::connect
