// The work that a solver's threads have spent on each large subtree, all together. The look ahead
// grows with that work, so that many threads bet as well as one thread would.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "solver/core/fact.h"

namespace firstmove::guide {

/// The table holds hashes and may lose or confuse some. That changes only the order of a search.
class Stakes {
 public:
  [[nodiscard]] Work find(std::uint64_t hash) const {
    const std::uint64_t entry = slots_[hash >> (64 - kBits)].load(std::memory_order_relaxed);
    return holds(entry, hash) ? entry & kMostWork : 0;
  }

  /// Of two subtrees that share a slot, the smaller wears the larger away.
  void add(std::uint64_t hash, Work work) {
    std::atomic<std::uint64_t>& slot = slots_[hash >> (64 - kBits)];
    const std::uint64_t entry = slot.load(std::memory_order_relaxed);
    const Work held = entry & kMostWork;
    if (!holds(entry, hash) && held > work) {
      slot.store(entry - (work / 4), std::memory_order_relaxed);
      return;
    }
    const Work all = std::min(kMostWork, work + (holds(entry, hash) ? held : 0));
    slot.store(hash << kWorkBits | all, std::memory_order_relaxed);
  }

 private:
  static constexpr unsigned kBits = 16;
  /// An entry is the low bits of the hash, above the work.
  static constexpr unsigned kWorkBits = 40;
  static constexpr Work kMostWork = (Work{1} << kWorkBits) - 1;

  static bool holds(std::uint64_t entry, std::uint64_t hash) {
    return (entry ^ (hash << kWorkBits)) <= kMostWork;
  }

  std::array<std::atomic<std::uint64_t>, std::size_t{1} << kBits> slots_{};
};

}  // namespace firstmove::guide
