// A canonical Huffman code for numbers.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "storage/books/bit_stream.h"

namespace firstmove::storage {

/// Shorter words come first, and words of one length are in the order of their symbols. So the
/// lengths alone describe the code. The only symbol of a code takes no bits.
class PrefixCode {
 public:
  using Symbol = std::uint64_t;
  /// How often each symbol occurs.
  using Counts = std::map<Symbol, std::uint64_t>;

  explicit PrefixCode(const Counts& counts);
  /// Reads what `describe` wrote. Throws InputError.
  explicit PrefixCode(BitReader& description);

  void describe(BitWriter& out) const;

  /// The symbol must be among those that were counted.
  void put(Symbol symbol, BitWriter& out) const;

  /// Throws InputError.
  Symbol get(BitReader& in) const {
    // `rank` is the word so far, less the first word of its length.
    std::uint64_t rank = 0;
    std::size_t shorter = 0;
    for (const std::size_t count : words_of_length_) {
      if (rank < count) return symbols_[shorter + rank];
      shorter += count;
      rank = (2 * (rank - count)) + in.bit();
    }
    throw InputError("it has a word that is not in its code");
  }

 private:
  struct Word {
    unsigned length = 0;
    std::uint64_t bits = 0;
  };

  /// Completes the code from the lengths of `words_`.
  void assign_words();

  std::map<Symbol, Word> words_;
  /// In the order of their words.
  std::vector<Symbol> symbols_;
  std::vector<std::size_t> words_of_length_;
};

}  // namespace firstmove::storage
