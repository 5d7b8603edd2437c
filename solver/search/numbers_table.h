// The proof numbers of open questions. They only steer a search: proofs are in the bounds table.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>

#include "solver/search/keyed_table.h"

namespace firstmove::search {

/// A value is `[work: 16] [threshold: 8] [proof: 20] [disproof: 20]`. Each amount is stored as the
/// top bits of a float, which preserves order. Numbers are exact up to 8,192.
template <std::size_t kWords>
class NumbersTable : public KeyedTable<kWords, std::uint64_t> {
 public:
  static constexpr std::uint32_t kMaxNumber = 1U << 28U;

  struct Entry {
    std::uint32_t proof;
    std::uint32_t disproof;
    Work work;
  };

  using KeyedTable<kWords, std::uint64_t>::KeyedTable;

  [[nodiscard]] std::optional<Entry> find(const Key<kWords>& key, Score threshold) const {
    const std::uint64_t value = this->get(key);
    if (value == 0 || ((value >> 40U) & 255U) != code_of(threshold)) return std::nullopt;
    return Entry{static_cast<std::uint32_t>(unpacked<20>(value >> 20U)),
                 static_cast<std::uint32_t>(unpacked<20>(value)),
                 static_cast<Work>(unpacked<16>(value >> 48U))};
  }

  /// Both numbers must lie in `[1, kMaxNumber]`.
  void store(const Key<kWords>& key, Score threshold, Entry entry) const {
    const std::uint64_t value = packed<16>(entry.work) << 48U | code_of(threshold) << 40U |
                                packed<20>(entry.proof) << 20U | packed<20>(entry.disproof);
    this->update(key, [value](std::uint64_t) { return value; });
  }

  /// A number as the table gives it back.
  static std::uint32_t rounded(std::uint32_t number) {
    return static_cast<std::uint32_t>(unpacked<20>(packed<20>(number)));
  }

  /// Frees the slot of a question that has been answered.
  void forget(const Key<kWords>& key) const {
    this->update(key, [](std::uint64_t) { return std::uint64_t{0}; });
  }

 private:
  /// The top `kBits` of a float, without its sign bit.
  template <unsigned kBits>
  static std::uint64_t packed(std::uint64_t amount) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(amount)) >> (31 - kBits);
  }

  template <unsigned kBits>
  static float unpacked(std::uint64_t bits) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(bits % (1U << kBits)) << (31 - kBits));
  }

  static std::uint64_t code_of(Score threshold) {
    return static_cast<std::uint64_t>(threshold.value() - kLowestScore.value());
  }
};

}  // namespace firstmove::search
