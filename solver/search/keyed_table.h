// A table that keeps whole keys of any length, for threads to share.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "solver/search/hot_game.h"

namespace firstmove::search {

/// A view of zeroed memory. `Value` is an unsigned integer, and zero marks an empty slot. A full
/// bucket evicts its least value, so callers put the work in the top bits. Each value has
/// `kExtraWords` more words with it.
///
/// An entry spans several words, so each bucket is a sequence lock: its version is odd during a
/// write. Nobody waits. A reader that meets a write finds nothing, and a second writer gives up.
template <std::size_t kWords, class Value, std::size_t kExtraWords = 0>
class KeyedTable {
  static constexpr std::size_t kCacheLine = 64;
  using Version = std::uint32_t;

 public:
  using Extra = Key<kExtraWords>;
  static constexpr std::size_t kSlots =
      std::max<std::size_t>(kExtraWords == 0 ? 2 : 4,
                            (kCacheLine - sizeof(Version)) / (sizeof(Key<kWords>) + sizeof(Value)));

  struct alignas(kCacheLine) Bucket {
    /// Each key is followed by its extra words.
    std::array<std::array<std::atomic<std::uint64_t>, kWords + kExtraWords>, kSlots> keys;
    std::array<std::atomic<Value>, kSlots> values;
    std::atomic<Version> version;
  };
  static constexpr std::size_t kLeastBytes = sizeof(Bucket);

  KeyedTable(std::byte* memory, std::size_t bytes)
      : buckets_(reinterpret_cast<Bucket*>(memory)), count_(bytes / sizeof(Bucket)) {}

  [[nodiscard]] std::size_t buckets() const { return count_; }

  void prefetch(const Key<kWords>& key) const { __builtin_prefetch(&bucket(key)); }

  [[nodiscard]] Value get(const Key<kWords>& key) const {
    Extra unused;
    return get(key, unused);
  }

  [[nodiscard]] Value get(const Key<kWords>& key, Extra& extra) const {
    const Bucket& slots = bucket(key);
    const Version version = slots.version.load(std::memory_order_acquire);
    const std::size_t slot = slot_of(slots, key);
    if (slot == kSlots) return 0;
    const Value value = slots.values[slot].load(std::memory_order_acquire);
    extra = words_in<kExtraWords>(slots, slot, kWords);
    return unchanged(slots, version) ? value : 0;
  }

  /// Replaces the key's value, which is zero for a new key, by `change(value)`, and its extra words
  /// by `extra`.
  template <class Change>
  void update(const Key<kWords>& key, Change change, const Extra& extra = {}) const {
    Bucket& slots = bucket(key);
    Version version = slots.version.load(std::memory_order_relaxed);
    if (version % 2 != 0 ||
        !slots.version.compare_exchange_strong(version, version + 1, std::memory_order_acquire)) {
      return;
    }
    std::size_t slot = slot_of(slots, key);
    Value old = 0;
    if (slot < kSlots) {
      old = slots.values[slot].load(std::memory_order_relaxed);
    } else {
      slot = cheapest_slot(slots);
      for (std::size_t word = 0; word < kWords; ++word) {
        slots.keys[slot][word].store(key[word], std::memory_order_release);
      }
    }
    for (std::size_t word = kWords; const std::uint64_t each : extra) {
      slots.keys[slot][word++].store(each, std::memory_order_release);
    }
    slots.values[slot].store(change(old), std::memory_order_release);
    slots.version.store(version + 2, std::memory_order_release);
  }

  /// Copies one bucket's entries into another table, except the entries that are there already.
  void copy_bucket(std::size_t index, const KeyedTable& to) const {
    const Bucket& slots = buckets_[index];
    for (std::size_t slot = 0; slot < kSlots; ++slot) {
      const Version version = slots.version.load(std::memory_order_acquire);
      const Key<kWords> key = words_in<kWords>(slots, slot, 0);
      const Extra extra = words_in<kExtraWords>(slots, slot, kWords);
      const Value value = slots.values[slot].load(std::memory_order_acquire);
      if (value == 0 || !unchanged(slots, version) || to.get(key) != 0) continue;
      to.update(key, [value](Value) { return value; }, extra);
    }
  }

 private:
  [[nodiscard]] Bucket& bucket(const Key<kWords>& key) const {
    return buckets_[index_of(hash_of(key), count_)];
  }

  static bool unchanged(const Bucket& slots, Version version) {
    return version % 2 == 0 && slots.version.load(std::memory_order_relaxed) == version;
  }

  template <std::size_t kCount>
  static Key<kCount> words_in(const Bucket& slots, std::size_t slot, std::size_t first) {
    Key<kCount> words;
    for (std::uint64_t& word : words)
      word = slots.keys[slot][first++].load(std::memory_order_acquire);
    return words;
  }

  /// Returns kSlots if the bucket lacks the key.
  static std::size_t slot_of(const Bucket& slots, const Key<kWords>& key) {
    for (std::size_t slot = 0; slot < kSlots; ++slot) {
      std::uint64_t difference = 0;
      for (std::size_t word = 0; word < kWords; ++word) {
        difference |= slots.keys[slot][word].load(std::memory_order_acquire) ^ key[word];
      }
      if (difference == 0) return slot;
    }
    return kSlots;
  }

  static std::size_t cheapest_slot(const Bucket& slots) {
    const auto cheapest = std::ranges::min_element(
        slots.values, {}, [](const auto& value) { return value.load(std::memory_order_relaxed); });
    return static_cast<std::size_t>(cheapest - slots.values.begin());
  }

  Bucket* buckets_;
  std::size_t count_;
};

}  // namespace firstmove::search
