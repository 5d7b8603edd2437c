// Lines, threats and columns as operations on vectors of boards.
#pragma once

#include <array>
#include <type_traits>

#include "solver/games/connect4/kernel/lanes.h"

namespace firstmove::connect4::FIRSTMOVE_ISA {

inline constexpr int kDirections = 4;

/// A line is identified by its direction and its start, which is its lowest bit. `V` is a vector of
/// boards, or the bits of one board. A step is a number, or a vector with a number for each lane.
template <class C, class V = Boards<C>>
class Grid {
 public:
  static constexpr int kUp = 1;

  explicit Grid(const Geometry<C>& geometry) : g_(geometry) {}

  [[nodiscard]] const Geometry<C>& geometry() const { return g_; }
  [[nodiscard]] V board() const { return lift(g_.board); }
  [[nodiscard]] V bottom() const { return lift(g_.bottom); }
  [[nodiscard]] V guard() const { return lift(g_.guard); }
  [[nodiscard]] V top_cells() const { return lift(g_.top_cells); }
  [[nodiscard]] int stride() const { return C::kStride != 0 ? C::kStride : g_.stride; }

  /// The steps of the three directions that cross columns.
  [[nodiscard]] std::array<int, 3> sideways() const {
    return {stride() - 1, stride(), stride() + 1};
  }

  /// The steps of the directions from number `first` on, one in each lane. Spare lanes repeat them.
  [[nodiscard]] Words steps(int first) const {
    Words lanes{};
    for (int index = 0; index < kLanes; ++index) {
      const int direction = (first + index) % kDirections;
      lanes[index] = direction == 0 ? kUp : stride() + direction - 2;
    }
    return lanes;
  }

  /// Adding the bottom row carries through each column's stones into the cell above them.
  [[nodiscard]] V playable(V filled) const { return (filled + bottom()) & board(); }

  /// The cells above each column's lowest cell in `cells`. Subtracting the bottom row flips the
  /// bits up to that cell, and the guard stops the borrow in a column that has none.
  ///
  ///     cells | guard    1 0 0 1 0 0     (a column, top on the left)
  ///     - bottom         1 0 0 0 1 1
  ///     unchanged        1 1 1 0 0 0
  [[nodiscard]] V above(V cells) const {
    const V guarded = cells | guard();
    return board() & ~(guarded ^ (guarded - bottom()));
  }

  /// The whole of every column that has one of `cells`.
  [[nodiscard]] V columns_of(V cells) const {
    const V carried = (cells + board()) & guard();
    return carried - (carried >> g_.shape.height);
  }

  /// The starts of the lines that lie within `cells`.
  [[nodiscard]] V starts(V cells, auto step) const {
    if constexpr (C::kLine == kUsualLine) {
      const V pairs = cells & (cells >> step);
      return pairs & back_twice(pairs, step);
    } else {
      for (int run = 1; run < g_.shape.line; ++run) cells = cells & (cells >> step);
      return cells;
    }
  }

  /// The starts from which a line would have at least two of `cells`, on the board or not.
  [[nodiscard]] V with_two(V cells, auto step) const {
    if constexpr (C::kLine == kUsualLine) {
      const V either = cells | (cells >> step);
      const V both = cells & (cells >> step);
      return both | back_twice(both, step) | (either & back_twice(either, step));
    } else {
      V one = cells;
      V two{};
      for (int run = 1; run < g_.shape.line; ++run) {
        cells = cells >> step;
        two = two | (one & cells);
        one = one | cells;
      }
      return two;
    }
  }

  /// The cells of the lines with these starts.
  [[nodiscard]] V cover(V starts, auto step) const {
    if constexpr (C::kLine == kUsualLine) {
      const V pairs = starts | (starts << step);
      return pairs | on_twice(pairs, step);
    } else {
      for (int run = 1; run < g_.shape.line; ++run) starts = starts | (starts << step);
      return starts;
    }
  }

  /// The cells that two of the lines with these starts share. It is for lines of four only.
  [[nodiscard]] V cover_twice(V starts, auto step) const {
    const V either = starts | (starts << step);
    const V both = starts & (starts << step);
    return both | on_twice(both, step) | (either & on_twice(either, step));
  }

  /// The cells of all lines that lie within `cells`, but not within `filled`.
  [[nodiscard]] V in_open_lines(V cells, V filled) const {
    const auto along = [&](int step) {
      return cover(starts(cells, step) & ~starts(filled, step), step);
    };
    V result = along(kUp);
    for (const int step : sideways()) result = result | along(step);
    return result;
  }

  /// The cells of `empty` that would complete a line of `stones`.
  [[nodiscard]] V threats(V stones, V empty) const {
    V result = stacks(stones);
    for (const int step : sideways()) result = result | gaps(stones, step);
    return result & empty;
  }

  /// The cells that have one stone less than a line on their two sides together.
  [[nodiscard]] V gaps(V stones, auto step) const {
    if constexpr (C::kLine == kUsualLine) {
      const V behind = stones << step;
      const V ahead = stones >> step;
      const V two_behind = behind & on_twice(stones, step);
      const V two_ahead = ahead & back_twice(stones, step);
      return (two_behind & ((two_behind << step) | ahead)) |
             (two_ahead & ((two_ahead >> step) | behind));
    } else {
      // `ahead[n]` are the cells with n stones ahead of them; `behind`, with `run` behind them.
      const int others = g_.shape.line - 1;
      std::array<V, kMaxBits / kLeastSide> ahead;
      ahead[0] = board();
      for (int run = 1; run <= others; ++run) ahead[run] = (ahead[run - 1] & stones) >> step;
      V behind = board();
      V found = ahead[others];
      for (int run = 1; run <= others; ++run) {
        behind = (behind & stones) << step;
        found = found | (behind & ahead[others - run]);
      }
      return found;
    }
  }

 private:
  static V lift(typename C::Bits bits) {
    if constexpr (std::is_same_v<V, typename C::Bits>) {
      return bits;
    } else {
      return spread(bits);
    }
  }

  // Two steps can pass 63 bits only on a board of two words.
  static V back_twice(V x, auto step) {
    return C::kWords == 1 ? x >> (step + step) : x >> step >> step;
  }
  static V on_twice(V x, auto step) {
    return C::kWords == 1 ? x << (step + step) : x << step << step;
  }

  /// The cells on top of a stack that is one stone short of a line.
  [[nodiscard]] V stacks(V stones) const {
    V ends = stones << kUp;
    const int line = C::kLine != 0 ? C::kLine : g_.shape.line;
    for (int run = 2; run < line; ++run) ends = ends & (ends << kUp);
    return ends;
  }

  const Geometry<C>& g_;
};

}  // namespace firstmove::connect4::FIRSTMOVE_ISA
