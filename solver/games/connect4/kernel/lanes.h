// A vector of boards, one child in each lane, for the instruction set being compiled.
//
// The kernel lives in a namespace named after its instruction set, so that the linker never hands
// one set's copy of a function to another.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "solver/games/connect4/kernel/kernel.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace firstmove::connect4::FIRSTMOVE_ISA {

// AVX-512 serves for its three-way logic and its registers. Its widest vectors are slower here, as
// the singles game has work for only four lanes, and most nodes leave some of eight empty.
#ifdef __AVX2__
inline constexpr int kLanes = 4;
#else
inline constexpr int kLanes = 2;
#endif

using Words [[gnu::vector_size(8 * kLanes)]] = std::uint64_t;
using SignedWords [[gnu::vector_size(8 * kLanes)]] = std::int64_t;

/// A bit for each lane.
using LaneSet = unsigned;

// The three operations that the compiler's vector types lack.
// NOLINTBEGIN(portability-simd-intrinsics)
#ifdef __AVX2__

inline LaneSet empty_lanes(Words x) {
  return static_cast<LaneSet>(_mm256_movemask_pd(__m256d(x == 0)));
}

inline Words reverse_bytes(Words x) {
  const __m128i order = _mm_set_epi32(0x08090a0b, 0x0c0d0e0f, 0x00010203, 0x04050607);
  return Words(_mm256_shuffle_epi8(__m256i(x), _mm256_set_m128i(order, order)));
}

inline Words count_cells(Words x) {
  const __m128i half = _mm_set_epi32(0x04030302, 0x03020201, 0x03020201, 0x02010100);
  const __m256i bits = _mm256_set_m128i(half, half);
  const auto low = Words(_mm256_shuffle_epi8(bits, __m256i(x & 0x0f0f0f0f0f0f0f0fULL)));
  const auto high = Words(_mm256_shuffle_epi8(bits, __m256i((x >> 4) & 0x0f0f0f0f0f0f0f0fULL)));
  return Words(_mm256_sad_epu8(__m256i(low + high), _mm256_setzero_si256()));
}

#else

inline LaneSet empty_lanes(Words x) { return (x[0] == 0 ? 1U : 0U) | (x[1] == 0 ? 2U : 0U); }

inline Words reverse_bytes(Words x) {
  return Words{__builtin_bswap64(x[0]), __builtin_bswap64(x[1])};
}

inline Words count_cells(Words x) {
  x -= (x >> 1) & 0x5555555555555555ULL;
  x = (x & 0x3333333333333333ULL) + ((x >> 2) & 0x3333333333333333ULL);
  x = (x + (x >> 4)) & 0x0f0f0f0f0f0f0f0fULL;
  x += x >> 8;
  x += x >> 16;
  return (x + (x >> 32)) & 0x7fULL;
}

#endif
// NOLINTEND(portability-simd-intrinsics)

/// All ones in the lanes that are not empty.
inline Words where_any(Words x) { return Words(x != 0); }

/// The lesser of two boards, by an order that is fixed but arbitrary.
inline Words lesser(Words a, Words b) { return SignedWords(a) < SignedWords(b) ? a : b; }

/// Boards of two words.
struct DoubleWords {
  Words low;
  Words high;

  friend DoubleWords operator&(DoubleWords a, DoubleWords b) {
    return {a.low & b.low, a.high & b.high};
  }
  friend DoubleWords operator|(DoubleWords a, DoubleWords b) {
    return {a.low | b.low, a.high | b.high};
  }
  friend DoubleWords operator^(DoubleWords a, DoubleWords b) {
    return {a.low ^ b.low, a.high ^ b.high};
  }
  friend DoubleWords operator~(DoubleWords a) { return {~a.low, ~a.high}; }

  // A comparison gives -1 in the lanes where it holds, which serves as the carry.
  friend DoubleWords operator+(DoubleWords a, DoubleWords b) {
    const Words sum = a.low + b.low;
    return {sum, a.high + b.high - Words(sum < a.low)};
  }
  friend DoubleWords operator-(DoubleWords a, DoubleWords b) {
    return {a.low - b.low, a.high - b.high + Words(a.low < b.low)};
  }

  // Shifts are by 1 to 63 bits, the same in all lanes or each its own.
  friend DoubleWords operator<<(DoubleWords a, auto n) {
    return {a.low << n, a.high << n | a.low >> (64 - n)};
  }
  friend DoubleWords operator>>(DoubleWords a, auto n) {
    return {a.low >> n | a.high << (64 - n), a.high >> n};
  }
};

inline LaneSet empty_lanes(DoubleWords x) { return empty_lanes(x.low | x.high); }

inline Words count_cells(DoubleWords x) { return count_cells(x.low) + count_cells(x.high); }

inline DoubleWords where_any(DoubleWords x) {
  const Words any = where_any(x.low | x.high);
  return {any, any};
}

inline DoubleWords lesser(DoubleWords a, DoubleWords b) {
  const SignedWords first = (a.high < b.high) | ((a.high == b.high) & (a.low < b.low));
  return {first != 0 ? a.low : b.low, first != 0 ? a.high : b.high};
}

template <class C>
using Boards = std::conditional_t<C::kWords == 1, Words, DoubleWords>;

template <class V>
LaneSet occupied_lanes(V x) {
  return empty_lanes(x) ^ ((1U << kLanes) - 1);
}

/// The lowest cell of a board, or of each lane.
template <class V>
V lowest(V cells) {
  return cells & (V{} - cells);
}

/// The same board in every lane.
inline Words spread(std::uint64_t bits) { return Words{} + bits; }

inline DoubleWords spread(__uint128_t bits) {
  return {spread(static_cast<std::uint64_t>(bits)),
          spread(static_cast<std::uint64_t>(bits >> 64U))};
}

inline std::uint64_t lane(Words x, int index) { return x[index]; }

inline __uint128_t lane(DoubleWords x, int index) {
  return __uint128_t{x.high[index]} << 64U | x.low[index];
}

inline void set_lane(Words& x, int index, std::uint64_t bits) { x[index] = bits; }

inline void set_lane(DoubleWords& x, int index, __uint128_t bits) {
  x.low[index] = static_cast<std::uint64_t>(bits);
  x.high[index] = static_cast<std::uint64_t>(bits >> 64U);
}

template <class C>
Boards<C> load(const PerChild<C>& from, int first) {
  Boards<C> x;
  if constexpr (C::kWords == 1) {
    std::memcpy(&x, &from.words[0][first], sizeof(Words));
  } else {
    std::memcpy(&x.low, &from.words[0][first], sizeof(Words));
    std::memcpy(&x.high, &from.words[1][first], sizeof(Words));
  }
  return x;
}

template <class C>
void store(PerChild<C>& to, int first, Boards<C> x) {
  if constexpr (C::kWords == 1) {
    std::memcpy(&to.words[0][first], &x, sizeof(Words));
  } else {
    std::memcpy(&to.words[0][first], &x.low, sizeof(Words));
    std::memcpy(&to.words[1][first], &x.high, sizeof(Words));
  }
}

template <std::size_t kSize>
void store(std::array<std::uint64_t, kSize>& to, int first, Words x) {
  std::memcpy(&to[first], &x, sizeof(Words));
}

/// The cells that any lane has.
inline std::uint64_t join_lanes(Words x) {
  using Pair [[gnu::vector_size(16)]] = std::uint64_t;
  Pair cells{};
  for (int index = 0; index < kLanes; index += 2) cells |= Pair{x[index], x[index + 1]};
  return cells[0] | cells[1];
}

inline __uint128_t join_lanes(DoubleWords x) {
  return __uint128_t{join_lanes(x.high)} << 64U | join_lanes(x.low);
}

inline int first_lane(LaneSet lanes) { return __builtin_ctz(lanes); }

// The same operations for a single board.

inline int count_cells(std::uint64_t bits) { return __builtin_popcountll(bits); }

inline int count_cells(__uint128_t bits) {
  return count_cells(static_cast<std::uint64_t>(bits)) +
         count_cells(static_cast<std::uint64_t>(bits >> 64U));
}

/// The number of the lowest bit that is set.
inline int lowest_index(std::uint64_t bits) { return __builtin_ctzll(bits); }

inline int lowest_index(__uint128_t bits) {
  const auto low = static_cast<std::uint64_t>(bits);
  return low != 0 ? lowest_index(low) : 64 + lowest_index(static_cast<std::uint64_t>(bits >> 64U));
}

}  // namespace firstmove::connect4::FIRSTMOVE_ISA
