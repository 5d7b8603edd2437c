// A set of keys by open addressing. With std::unordered_set, a third of the time to write a
// certificate goes on its nodes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "solver/search/hot_game.h"

namespace firstmove::connect4 {

inline std::uint64_t hash_of_bits(__uint128_t key) {
  return search::hash_of<2>(
      {static_cast<std::uint64_t>(key >> 64U), static_cast<std::uint64_t>(key)});
}

/// No key is 0.
template <class Bits>
class KeySet {
 public:
  [[nodiscard]] bool contains(Bits key) const { return slots_[place_of(key)] != 0; }

  /// Returns whether it is new.
  bool insert(Bits key) {
    if (std::exchange(slots_[place_of(key)], key) != 0) return false;
    if (2 * ++size_ > slots_.size()) {
      for (const Bits old : std::exchange(slots_, std::vector<Bits>(2 * slots_.size()))) {
        if (old != 0) slots_[place_of(old)] = old;
      }
    }
    return true;
  }

 private:
  [[nodiscard]] std::size_t place_of(Bits key) const {
    std::size_t place = search::index_of(hash_of_bits(key), slots_.size());
    while (slots_[place] != 0 && slots_[place] != key) place = (place + 1) & (slots_.size() - 1);
    return place;
  }

  std::vector<Bits> slots_ = std::vector<Bits>(64);
  std::size_t size_ = 0;
};

}  // namespace firstmove::connect4
