#include "solver/board/sha256.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace firstmove {
namespace {

using Word = std::uint32_t;
using State = std::array<Word, 8>;
constexpr std::size_t kBlock = 64;

/// The standard's constants: the first 32 bits after the point, in roots of the first primes.
template <std::size_t kCount>
constexpr std::array<Word, kCount> roots_of_primes(int degree) {
  std::array<Word, kCount> fractions{};
  unsigned prime = 1;
  for (Word& fraction : fractions) {
    for (unsigned divisor = 0; divisor != prime;) {
      ++prime;
      for (divisor = 2; prime % divisor != 0;) ++divisor;
    }
    std::uint64_t root = 0;
    for (std::uint64_t bit = std::uint64_t{1} << 36U; bit != 0; bit >>= 1U) {
      __uint128_t power = 1;
      for (int factor = 0; factor < degree; ++factor) power *= root | bit;
      if (power <= __uint128_t{prime} << (32 * degree)) root |= bit;
    }
    fraction = static_cast<Word>(root);
  }
  return fractions;
}

void take_block(State& state, std::string_view block) {
  static constexpr auto kRounds = roots_of_primes<64>(3);
  std::array<Word, kRounds.size()> words{};
  for (std::size_t at = 0; at < kBlock; ++at)
    words[at / 4] = words[at / 4] << 8U | static_cast<unsigned char>(block[at]);
  for (std::size_t at = kBlock / 4; at < words.size(); ++at) {
    const Word far = words[at - 15];
    const Word near = words[at - 2];
    words[at] = words[at - 16] + (std::rotr(far, 7) ^ std::rotr(far, 18) ^ far >> 3U) +
                words[at - 7] + (std::rotr(near, 17) ^ std::rotr(near, 19) ^ near >> 10U);
  }
  State next = state;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const auto [a, b, c, d, e, f, g, h] = next;
    const Word one = h + (std::rotr(e, 6) ^ std::rotr(e, 11) ^ std::rotr(e, 25)) +
                     ((e & f) ^ (~e & g)) + kRounds[at] + words[at];
    const Word two =
        (std::rotr(a, 2) ^ std::rotr(a, 13) ^ std::rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    next = {one + two, a, b, c, d + one, e, f, g};
  }
  for (std::size_t at = 0; at < state.size(); ++at) state[at] += next[at];
}

}  // namespace

std::string sha256(std::string_view bytes) {
  const std::size_t whole = bytes.size() / kBlock * kBlock;
  std::string padded = std::string(bytes.substr(whole)) + '\x80';
  while (padded.size() % kBlock != kBlock - 8) padded += '\0';
  for (int shift = 56; shift >= 0; shift -= 8)
    padded += static_cast<char>((8 * std::uint64_t{bytes.size()}) >> shift);
  State state = roots_of_primes<8>(2);
  for (std::size_t at = 0; at < whole; at += kBlock) take_block(state, bytes.substr(at, kBlock));
  for (std::size_t at = 0; at < padded.size(); at += kBlock)
    take_block(state, std::string_view(padded).substr(at, kBlock));
  std::string digits;
  for (const Word word : state) {
    for (int shift = 28; shift >= 0; shift -= 4) digits += "0123456789abcdef"[word >> shift & 15U];
  }
  return digits;
}

}  // namespace firstmove
