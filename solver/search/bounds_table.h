// The transposition table of proven bounds. Its layout is chosen to suit a game's keys and scores.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <type_traits>

#include "solver/search/keyed_table.h"
#include "solver/search/packed_table.h"

namespace firstmove::search {

/// Bounds under whole keys. A value is `[rank] [127 - hi] [lo + 127]`, a byte each. An entry with a
/// proof holds only the bounds that came with it.
template <std::size_t kWords, std::size_t kProof = 0>
class WideTable : public KeyedTable<kWords, std::uint32_t, kProof> {
 public:
  using KeyedTable<kWords, std::uint32_t, kProof>::KeyedTable;

  [[nodiscard]] Interval find(const Key<kWords>& key) const { return bounds_in(this->get(key)); }

  [[nodiscard]] Interval find(const Key<kWords>& key, Key<kProof>& proof) const {
    return bounds_in(this->get(key, proof));
  }

  void store(const Key<kWords>& key, Interval bounds, Work work,
             const Key<kProof>& proof = {}) const {
    const auto merged = [&](std::uint32_t old) {
      const Interval both = kProof == 0 ? intersect(bounds, bounds_in(old)) : bounds;
      const auto rank = std::max(old >> 16U, static_cast<std::uint32_t>(std::bit_width(work)));
      const auto lo = static_cast<std::uint32_t>(both.lo.value() - kLowestScore.value());
      const auto hi = static_cast<std::uint32_t>(kHighestScore.value() - both.hi.value());
      return rank << 16U | hi << 8U | lo;
    };
    this->update(key, merged, proof);
  }

 private:
  static Interval bounds_in(std::uint32_t value) {
    return {Score{kLowestScore.value() + static_cast<int>(value & 255U)},
            Score{kHighestScore.value() - static_cast<int>((value >> 8U) & 255U)}};
  }
};

template <HotGame G>
using BoundsTable =
    std::conditional_t<G::kKeyWords == 1 && G::kMaxScore <= PackedTable::kMaxScore &&
                           !HasProofSets<G>,
                       PackedTable, WideTable<G::kKeyWords, kProofWords<G>>>;

}  // namespace firstmove::search
