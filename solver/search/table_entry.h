// One entry of a transposition table, as it travels in `Entries`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "solver/search/hot_game.h"
#include "solver/solver.h"

namespace firstmove::search {

/// A view of the key's words, the proof's, and one more: `[work: 48] [hi: 8] [lo: 8]`.
template <std::size_t kKeyWords, std::size_t kProofWords>
class TableEntry {
 public:
  static constexpr std::size_t kWords = kKeyWords + kProofWords + 1;

  explicit TableEntry(const std::uint64_t* words) : words_(words) {}

  static void append(Entries& entries, const Key<kKeyWords>& key, const Key<kProofWords>& proof,
                     Interval bounds, Work work) {
    for (const std::uint64_t word : key) entries.push_back(word);
    for (const std::uint64_t word : proof) entries.push_back(word);
    entries.push_back(work << 16U | byte_of(bounds.hi) << 8U | byte_of(bounds.lo));
  }

  [[nodiscard]] Key<kKeyWords> key() const { return words_at<kKeyWords>(0); }
  [[nodiscard]] Key<kProofWords> proof() const { return words_at<kProofWords>(kKeyWords); }
  [[nodiscard]] Interval bounds() const { return {score_in(last()), score_in(last() >> 8U)}; }
  [[nodiscard]] Work work() const { return last() >> 16U; }

 private:
  static_assert(kHighestScore.value() - kLowestScore.value() < 256);

  static std::uint64_t byte_of(Score score) { return score.value() - kLowestScore.value(); }
  static Score score_in(std::uint64_t bits) {
    return Score{kLowestScore.value() + static_cast<int>(bits & 255U)};
  }

  template <std::size_t kCount>
  [[nodiscard]] Key<kCount> words_at(std::size_t first) const {
    Key<kCount> words;
    for (std::uint64_t& word : words) word = words_[first++];
    return words;
  }
  [[nodiscard]] std::uint64_t last() const { return words_[kWords - 1]; }

  const std::uint64_t* words_;
};

}  // namespace firstmove::search
