#include "storage/books/prefix_code.h"

#include <algorithm>
#include <utility>

namespace firstmove::storage {
namespace {

/// No word is longer than 63 bits, short of 10^13 symbols in a book.
constexpr unsigned kBitsOfLength = 6;

}  // namespace

PrefixCode::PrefixCode(const Counts& counts) {
  // Huffman's method: join the two rarest groups, which adds a bit to the words in both.
  std::multimap<std::uint64_t, std::vector<Symbol>> groups;
  for (const auto& [symbol, count] : counts) {
    words_[symbol] = {};
    groups.emplace(count, std::vector{symbol});
  }
  while (groups.size() > 1) {
    auto joined = groups.extract(groups.begin());
    const auto next = groups.extract(groups.begin());
    joined.key() += next.key();
    joined.mapped().insert(joined.mapped().end(), next.mapped().begin(), next.mapped().end());
    for (const Symbol symbol : joined.mapped()) ++words_[symbol].length;
    groups.insert(std::move(joined));
  }
  assign_words();
}

PrefixCode::PrefixCode(BitReader& description) {
  Symbol next = 0;
  for (std::uint64_t left = description.get_number(); left > 0; --left) {
    next += description.get_number();
    words_[next++].length = static_cast<unsigned>(description.get(kBitsOfLength));
  }
  assign_words();
}

void PrefixCode::describe(BitWriter& out) const {
  out.put_number(words_.size());
  Symbol next = 0;
  for (const auto& [symbol, word] : words_) {
    out.put_number(symbol - std::exchange(next, symbol + 1));
    out.put(word.length, kBitsOfLength);
  }
}

void PrefixCode::put(Symbol symbol, BitWriter& out) const {
  const Word& word = words_.at(symbol);
  out.put(word.bits, word.length);
}

void PrefixCode::assign_words() {
  for (const auto& [symbol, word] : words_) symbols_.push_back(symbol);
  std::ranges::stable_sort(symbols_, {}, [&](Symbol symbol) { return words_[symbol].length; });
  Word next;
  for (const Symbol symbol : symbols_) {
    Word& word = words_[symbol];
    word.bits = next.bits << (word.length - next.length);
    next = {word.length, word.bits + 1};
    words_of_length_.resize(word.length + 1);
    ++words_of_length_.back();
  }
}

}  // namespace firstmove::storage
