// Exponentials, logarithms and random numbers that come out the same on every machine. The standard
// library's do not, and a guided search must repeat its node count.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <numbers>

namespace firstmove::guide {

/// Like std::clamp, but a NaN gives `least`.
[[gnu::always_inline]] inline float within(float x, float least, float most) {
  const float raised = x > least ? x : least;
  return raised < most ? raised : most;
}

/// To about one part in 10,000. It saturates beyond 2 to the power of 100 either way.
[[gnu::always_inline]] inline float exp(float x) {
  const float twos = within(x * std::numbers::log2e_v<float>, -100, 100);
  const int whole = static_cast<int>(twos + 128) - 128;
  const float rest = twos - static_cast<float>(whole);
  const float power = 1 + (rest * (0.695502F + (rest * (0.226270F + (rest * 0.078024F)))));
  return std::bit_cast<float>(std::bit_cast<std::int32_t>(power) + (whole * (1 << 23)));
}

/// To about 0.001, for a positive number.
[[gnu::always_inline]] inline float log(float x) {
  const auto bits = std::bit_cast<std::int32_t>(x);
  const float rest = std::bit_cast<float>((bits & 0x7fffff) | (127 << 23)) - 1;
  const float twos = static_cast<float>((bits >> 23) - 127) +
                     (rest * (1.423495F + (rest * (-0.587773F + (rest * 0.165593F)))));
  return twos * std::numbers::ln2_v<float>;
}

/// The chance whose log odds are given.
[[gnu::always_inline]] inline float logistic(float odds) { return 1 / (1 + exp(-odds)); }

/// SplitMix64.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) { state_ = next(); }

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15ULL;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebULL;
    return bits ^ (bits >> 31U);
  }
  /// From 0 up to `count`, which is left out.
  std::size_t below(std::size_t count) { return ((next() >> 32U) * count) >> 32U; }
  /// From 0 up to 1.
  float uniform() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }

 private:
  std::uint64_t state_;
};

}  // namespace firstmove::guide
