// A lock-free table of bounds for keys of one word, at eight bytes an entry.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "solver/search/hot_game.h"

namespace firstmove::search {

/// A view of zeroed memory. An entry is one atomic word, so no reader sees half of a write:
///
///     63          16 15    12 11       6 5        0
///     [ remainder  ] [ rank ] [ 31 - hi ] [ lo + 31 ]
///
/// It never confuses two keys. The hash is a bijection, and each of at least 2^16 buckets takes a
/// run of at most 2^48 consecutive hashes, which all differ in their low 48 bits: the remainder.
class PackedTable {
 public:
  static constexpr int kMaxScore = 30;
  static constexpr std::size_t kSlots = 2;
  using Bucket = std::array<std::atomic<std::uint64_t>, kSlots>;
  static constexpr std::size_t kLeastBytes = sizeof(Bucket) << 16U;

  PackedTable(std::byte* memory, std::size_t bytes)
      : buckets_(reinterpret_cast<Bucket*>(memory)), count_(bytes / sizeof(Bucket)) {}

  [[nodiscard]] std::size_t buckets() const { return count_; }

  void prefetch(const Key<1>& key) const { __builtin_prefetch(&bucket(hash_of(key))); }

  [[nodiscard]] Interval find(const Key<1>& key) const {
    const std::uint64_t hash = hash_of(key);
    std::uint64_t found = 0;
    for (const auto& slot : bucket(hash)) {
      const std::uint64_t entry = slot.load(std::memory_order_relaxed);
      found = holds(entry, hash) ? entry : found;
    }
    return bounds_in(found);
  }

  void store(const Key<1>& key, Interval bounds, Work work) const {
    const auto rank = std::min<std::uint64_t>(15, (std::bit_width(work) + 1) / 2);
    put(hash_of(key), bounds, rank);
  }

  /// Copies one bucket's entries into another table.
  void copy_bucket(std::size_t index, const PackedTable& to) const {
    const auto first_hash =
        static_cast<std::uint64_t>(((__uint128_t{index} << 64U) + count_ - 1) / count_);
    for (const auto& slot : buckets_[index]) {
      const std::uint64_t entry = slot.load(std::memory_order_relaxed);
      if (entry == 0) continue;
      const std::uint64_t offset = ((entry >> 16U) - first_hash) << 16U >> 16U;
      to.put(first_hash + offset, bounds_in(entry), rank_in(entry));
    }
  }

 private:
  static constexpr int kNoBound = kMaxScore + 1;

  static bool holds(std::uint64_t entry, std::uint64_t hash) {
    return (entry ^ (hash << 16U)) < (1U << 16U);
  }

  static std::uint64_t rank_in(std::uint64_t entry) { return (entry >> 12U) & 15U; }

  /// An empty slot reads as bounds beyond every score.
  static Interval bounds_in(std::uint64_t entry) {
    return {Score{static_cast<int>(entry & 63U) - kNoBound},
            Score{kNoBound - static_cast<int>((entry >> 6U) & 63U)}};
  }

  static std::uint64_t pack(std::uint64_t hash, Interval bounds, std::uint64_t rank) {
    const auto lo = static_cast<std::uint64_t>(std::max(bounds.lo.value() + kNoBound, 0));
    const auto hi = static_cast<std::uint64_t>(std::max(kNoBound - bounds.hi.value(), 0));
    return hash << 16U | rank << 12U | hi << 6U | lo;
  }

  [[nodiscard]] Bucket& bucket(std::uint64_t hash) const {
    return buckets_[index_of(hash, count_)];
  }

  /// The first slot keeps the costlier entry, and the second the newer. A race can lose an entry,
  /// but whatever it leaves is true.
  void put(std::uint64_t hash, Interval bounds, std::uint64_t rank) const {
    Bucket& slots = bucket(hash);
    for (auto& slot : slots) {
      const std::uint64_t entry = slot.load(std::memory_order_relaxed);
      if (holds(entry, hash)) {
        slot.store(pack(hash, intersect(bounds, bounds_in(entry)), std::max(rank, rank_in(entry))),
                   std::memory_order_relaxed);
        return;
      }
    }
    const std::uint64_t kept = slots[0].load(std::memory_order_relaxed);
    const std::uint64_t fresh = pack(hash, bounds, rank);
    const bool costlier = rank >= rank_in(kept);
    slots[0].store(costlier ? fresh : kept, std::memory_order_relaxed);
    slots[1].store(costlier ? kept : fresh, std::memory_order_relaxed);
  }

  Bucket* buckets_;
  std::size_t count_;
};

}  // namespace firstmove::search
