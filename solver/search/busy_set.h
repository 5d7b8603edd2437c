// The positions that some thread is searching now, so that others can turn elsewhere first.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "solver/search/hot_game.h"

namespace firstmove::search {

/// The set holds hashes and may lose some. That changes only the order of a search.
class BusySet {
 public:
  [[nodiscard]] bool contains(std::uint64_t hash) const {
    return slots_[index_of(hash, kSlots)].load(std::memory_order_relaxed) == hash;
  }

  void add(std::uint64_t hash) {
    slots_[index_of(hash, kSlots)].store(hash, std::memory_order_relaxed);
  }

  void remove(std::uint64_t hash) {
    if (contains(hash)) slots_[index_of(hash, kSlots)].store(0, std::memory_order_relaxed);
  }

 private:
  static constexpr std::size_t kSlots = 16384;
  std::array<std::atomic<std::uint64_t>, kSlots> slots_{};
};

}  // namespace firstmove::search
