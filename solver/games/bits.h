// Sets of cells in one, two or six words, with the same operations for each size.
//
// Kernels are built once for each instruction set. These functions are always inlined, so that
// the linker never hands one set's copy to another.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace firstmove {

using HalfWord = std::uint32_t;
using OneWord = std::uint64_t;
using TwoWords = __uint128_t;

struct SixWords {
  static constexpr int kWords = 6;
  std::array<std::uint64_t, kWords> words;

  [[gnu::always_inline]] SixWords& operator&=(const SixWords& b) {
    for (int i = 0; i < kWords; ++i) words[i] &= b.words[i];
    return *this;
  }
  [[gnu::always_inline]] SixWords& operator|=(const SixWords& b) {
    for (int i = 0; i < kWords; ++i) words[i] |= b.words[i];
    return *this;
  }
  [[gnu::always_inline]] friend SixWords operator&(SixWords a, const SixWords& b) { return a &= b; }
  [[gnu::always_inline]] friend SixWords operator|(SixWords a, const SixWords& b) { return a |= b; }
  [[gnu::always_inline]] friend SixWords operator~(SixWords a) {
    for (std::uint64_t& word : a.words) word = ~word;
    return a;
  }
  /// The shifts go from 1 to 63 places.
  [[gnu::always_inline]] friend SixWords operator<<(SixWords a, int by) {
    for (int i = kWords - 1; i > 0; --i)
      a.words[i] = a.words[i] << by | a.words[i - 1] >> (64 - by);
    a.words[0] <<= by;
    return a;
  }
  [[gnu::always_inline]] friend SixWords operator>>(SixWords a, int by) {
    for (int i = 0; i < kWords - 1; ++i)
      a.words[i] = a.words[i] >> by | a.words[i + 1] << (64 - by);
    a.words[kWords - 1] >>= by;
    return a;
  }
  [[gnu::always_inline]] friend bool operator==(const SixWords& a, const SixWords& b) {
    std::uint64_t difference = 0;
    for (int i = 0; i < kWords; ++i) difference |= a.words[i] ^ b.words[i];
    return difference == 0;
  }
};

template <class Set>
inline constexpr int kBitsIn = 8 * sizeof(Set);
template <class Set>
inline constexpr int kWordsIn = (sizeof(Set) + 7) / 8;

template <class Set>
[[gnu::always_inline]] inline std::uint64_t word_of(const Set& set, int index) {
  if constexpr (std::is_class_v<Set>) {
    return set.words[index];
  } else if constexpr (kWordsIn<Set> == 2) {
    return static_cast<std::uint64_t>(index == 0 ? set : set >> 64U);
  } else {
    return set;
  }
}

/// The bits of `word`, moved up to begin at bit `at`.
template <class Set>
[[gnu::always_inline]] inline Set placed(std::uint64_t word, int at) {
  if constexpr (std::is_class_v<Set>) {
    Set set{};
    set.words[at / 64] = word << (at % 64);
    if (at % 64 != 0 && (at / 64) + 1 < Set::kWords)
      set.words[(at / 64) + 1] = word >> (64 - (at % 64));
    return set;
  } else {
    return static_cast<Set>(word) << at;
  }
}

template <class Set>
[[gnu::always_inline]] inline Set only(int member) {
  return placed<Set>(1, member);
}

template <class Set>
[[gnu::always_inline]] inline bool any(const Set& set) {
  return !(set == Set{});
}

template <class Set>
[[gnu::always_inline]] inline bool none(const Set& set) {
  return set == Set{};
}

template <class Set>
[[gnu::always_inline]] inline bool has(const Set& set, int member) {
  if constexpr (kWordsIn<Set> == 1) return ((set >> member) & 1U) != 0;
  return ((word_of(set, member / 64) >> (member % 64)) & 1U) != 0;
}

template <class Set>
[[gnu::always_inline]] inline void put(Set& set, unsigned member) {
  if constexpr (std::is_class_v<Set>) {
    set.words[member / 64] |= std::uint64_t{1} << (member % 64);
  } else {
    set |= Set{1} << member;
  }
}

template <class Set>
[[gnu::always_inline]] inline void drop(Set& set, unsigned member) {
  if constexpr (std::is_class_v<Set>) {
    set.words[member / 64] &= ~(std::uint64_t{1} << (member % 64));
  } else {
    set &= ~(Set{1} << member);
  }
}

template <class Set>
[[gnu::always_inline]] inline bool within(const Set& part, const Set& whole) {
  return none(part & ~whole);
}

template <class Set>
[[gnu::always_inline]] inline int count(const Set& set) {
  int sum = 0;
  for (int i = 0; i < kWordsIn<Set>; ++i) sum += __builtin_popcountll(word_of(set, i));
  return sum;
}

/// The set must not be empty.
template <class Set>
[[gnu::always_inline]] inline int lowest(const Set& set) {
  int i = 0;
  while (i + 1 < kWordsIn<Set> && word_of(set, i) == 0) ++i;
  return (64 * i) + __builtin_ctzll(word_of(set, i));
}

template <class Set>
[[gnu::always_inline]] inline Set but_lowest(const Set& set) {
  if constexpr (std::is_class_v<Set>) {
    return any(set) ? set & ~only<Set>(lowest(set)) : set;
  } else {
    return set & (set - 1);
  }
}

/// The first `size` bits, back to front. That is a half turn of a board.
template <class Set>
[[gnu::always_inline]] inline Set reversed(const Set& set, int size) {
  Set result{};
  for (int i = 0; i < kWordsIn<Set> && 64 * i < size; ++i) {
    std::uint64_t x = __builtin_bswap64(word_of(set, i));
    x = (x >> 4U & 0x0f0f0f0f0f0f0f0fULL) | (x & 0x0f0f0f0f0f0f0f0fULL) << 4U;
    x = (x >> 2U & 0x3333333333333333ULL) | (x & 0x3333333333333333ULL) << 2U;
    x = (x >> 1U & 0x5555555555555555ULL) | (x & 0x5555555555555555ULL) << 1U;
    const int at = size - (64 * (i + 1));
    result |= at >= 0 ? placed<Set>(x, at) : placed<Set>(x >> -at, 0);
  }
  return result;
}

/// `for (const int member : Each(set))` goes through a copy of the set, from the lowest on.
template <class Set>
class Each {
 public:
  [[gnu::always_inline]] explicit Each(const Set& set) : left_(set) {}

  [[nodiscard, gnu::always_inline]] Each begin() const { return *this; }
  [[nodiscard, gnu::always_inline]] static std::nullptr_t end() { return nullptr; }
  [[gnu::always_inline]] bool operator==(std::nullptr_t) const { return none(left_); }
  [[gnu::always_inline]] int operator*() const { return lowest(left_); }
  [[gnu::always_inline]] void operator++() { left_ = but_lowest(left_); }

 private:
  Set left_;
};

/// Six words are taken one at a time.
template <>
class Each<SixWords> {
 public:
  [[gnu::always_inline]] explicit Each(const SixWords& set) : set_(set), left_(set.words[0]) {
    skip_empty_words();
  }

  [[nodiscard, gnu::always_inline]] Each begin() const { return *this; }
  [[nodiscard, gnu::always_inline]] static std::nullptr_t end() { return nullptr; }
  [[gnu::always_inline]] bool operator==(std::nullptr_t) const { return left_ == 0; }
  [[gnu::always_inline]] int operator*() const { return (64 * word_) + __builtin_ctzll(left_); }
  [[gnu::always_inline]] void operator++() {
    left_ &= left_ - 1;
    skip_empty_words();
  }

 private:
  [[gnu::always_inline]] void skip_empty_words() {
    while (left_ == 0 && word_ + 1 < SixWords::kWords) left_ = set_.words[++word_];
  }

  SixWords set_;
  std::uint64_t left_;
  int word_ = 0;
};

}  // namespace firstmove
