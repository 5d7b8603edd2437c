// The empty cells of a filled position, numbered afresh from 0. A carrier then fits the narrowest
// set that has a bit for each of them, whatever the size of the board.
#pragma once

#include <array>
#include <cstdint>

#include "solver/games/hex/kernel/kernel.h"

#ifdef __BMI2__
#include <immintrin.h>
#endif

namespace firstmove::hex::FIRSTMOVE_ISA {

/// The bits of `word` that `mask` selects, packed together.
inline std::uint64_t extract(std::uint64_t word, std::uint64_t mask) {
#ifdef __BMI2__
  return _pext_u64(word, mask);  // NOLINT(portability-simd-intrinsics)
#else
  std::uint64_t result = 0;
  for (const int bit : Each(word & mask)) {
    result |= std::uint64_t{1} << count(mask & ((std::uint64_t{1} << bit) - 1));
  }
  return result;
#endif
}

template <class Set>
struct Field {
  int size;
  /// The board's cell for each number.
  std::array<std::int16_t, kCellsIn<Set>> cell;
  std::array<Set, kCellsIn<Set>> adjacent;

  template <class B>
  [[nodiscard]] B widen(const Set& set) const {
    B cells{};
    for (const int number : Each(set)) cells |= only<B>(cell[number]);
    return cells;
  }
};

template <class Set, class B>
Set narrow(const B& cells, const B& empty) {
  Set set{};
  int at = 0;
  for (int index = 0; index < kWordsIn<B> && at < kBitsIn<Set>; ++index) {
    set |= placed<Set>(extract(word_of(cells, index), word_of(empty, index)), at);
    at += count(word_of(empty, index));
  }
  return set;
}

template <class Set, class B>
void build_field(const Geometry<B>& g, const B& empty, Field<Set>& field) {
  field.size = 0;
  for (const int cell : Each(empty)) {
    field.adjacent[field.size] = narrow<Set>(g.adjacent[cell], empty);
    field.cell[field.size++] = static_cast<std::int16_t>(cell);
  }
}

}  // namespace firstmove::hex::FIRSTMOVE_ISA
