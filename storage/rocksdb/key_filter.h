// A Bloom filter over all the keys of a store, in memory. Most keys that a batch asks for are not
// stored, and RocksDB reads a block from the disk to find that out.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace firstmove::storage {

/// Up to its capacity, it lets through about one absent key in 200. All of a key's bits lie in one
/// word, so a test costs one cache miss.
class KeyFilter {
 public:
  explicit KeyFilter(std::size_t capacity) : words_(1 + (capacity / kKeysPerWord)) {}

  void add(std::string_view key) { add_hash(std::hash<std::string_view>{}(key)); }

  /// `each_key` calls its argument for each key. A key is added only after some more, by when its
  /// word has arrived in the cache.
  void add_all(const auto& each_key) {
    std::array<std::uint64_t, 16> waiting{};
    std::size_t count = 0;
    each_key([&](std::string_view key) {
      std::uint64_t& hash = waiting.at(count % waiting.size());
      if (count++ >= waiting.size()) add_hash(hash);
      hash = std::hash<std::string_view>{}(key);
      __builtin_prefetch(&words_[word_of(hash)], 1);
    });
    for (std::size_t at = 0; at < std::min(count, waiting.size()); ++at) add_hash(waiting.at(at));
  }

  [[nodiscard]] bool may_have(std::string_view key) const {
    const std::uint64_t hash = std::hash<std::string_view>{}(key);
    return (bits_of(hash) & ~words_[word_of(hash)]) == 0;
  }

  /// Whether it is so far past its capacity that a larger filter should replace it.
  [[nodiscard]] bool crowded() const { return keys_ > 2 * kKeysPerWord * words_.size(); }

 private:
  static constexpr std::size_t kKeysPerWord = 4;

  void add_hash(std::uint64_t hash) {
    words_[word_of(hash)] |= bits_of(hash);
    ++keys_;
  }

  /// The high half of the hash chooses the word, and the low half five bits in that word.
  [[nodiscard]] std::size_t word_of(std::uint64_t hash) const {
    return (hash >> 32U) * words_.size() >> 32U;
  }
  static std::uint64_t bits_of(std::uint64_t hash) {
    std::uint64_t bits = 0;
    for (const unsigned shift : {0U, 6U, 12U, 18U, 24U})
      bits |= std::uint64_t{1} << (hash >> shift & 63U);
    return bits;
  }

  std::vector<std::uint64_t> words_;
  std::size_t keys_ = 0;
};

}  // namespace firstmove::storage
