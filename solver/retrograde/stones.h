// The values of a retrograde analysis that are sent and stored. layout.h says what they stand for.
#pragma once

#include <compare>
#include <cstdint>

#include "solver/core/score.h"

namespace firstmove::retrograde {

/// A bit for each of the root's empty cells.
using Cells = std::uint64_t;

constexpr Cells first_cells(int count) { return (Cells{1} << count) - 1; }

/// The stones added to the root. The stones of a head identify a block or a shard.
struct Stones {
  Cells filled = 0;
  /// The first player's stones.
  Cells first = 0;

  [[nodiscard]] Cells of(Side side) const { return side == Side::first ? first : filled & ~first; }
  [[nodiscard]] Stones with(int cell, Side side) const {
    return {filled | Cells{1} << cell, side == Side::first ? first | Cells{1} << cell : first};
  }
  [[nodiscard]] Stones within(Cells cells) const { return {filled & cells, first & cells}; }

  friend auto operator<=>(const Stones&, const Stones&) = default;
};

/// The owner of the one stone by which two heads or sectors differ.
inline Side side_between(Stones shorter, Stones longer) {
  return shorter.first != longer.first ? Side::first : Side::second;
}

/// The positions that the root leads to, by who wins.
struct Counts {
  /// The positions that the last stone has won. The counts of wins include them.
  std::uint64_t won = 0;
  std::uint64_t first = 0;
  std::uint64_t draw = 0;
  std::uint64_t second = 0;

  [[nodiscard]] std::uint64_t positions() const { return first + draw + second; }
  Counts& operator+=(const Counts& more) {
    won += more.won;
    first += more.first;
    draw += more.draw;
    second += more.second;
    return *this;
  }
  friend bool operator==(const Counts&, const Counts&) = default;
};

}  // namespace firstmove::retrograde
