// Runs the network of network.h on a description.
#pragma once

#include <array>

#include "solver/games/hex/kernel/describe.h"

namespace firstmove::hex::FIRSTMOVE_ISA {

/// A cell's numbers, in registers. Each lane does the same sums in the same order whatever the
/// width of the processor's vectors, so all processors search alike.
class Row {
 public:
  Row() = default;
  explicit Row(const Hidden& from) {
    for (int part = 0; part < kParts; ++part)
      parts_[part] = reinterpret_cast<const Loose*>(&from)[part];
  }

  void store(Hidden& to) const {
    for (int part = 0; part < kParts; ++part) reinterpret_cast<Loose*>(&to)[part] = parts_[part];
  }

  void add(const Hidden& from, float factor = 1) { add(Row(from), factor); }

  void add(const Row& other, float factor) {
    for (int part = 0; part < kParts; ++part) parts_[part] += factor * other.parts_[part];
  }

  /// Adds the product of `factors` and a matrix.
  template <std::size_t kCount>
  void add(const Hidden* rows, const std::array<float, kCount>& factors) {
#pragma GCC unroll 4
    for (std::size_t row = 0; row < kCount; ++row) add(rows[row], factors[row]);
  }

  void scale(float factor) {
    for (Part& part : parts_) part *= factor;
  }

  void rectify() {
    for (Part& part : parts_) part = part > 0 ? part : Part{};
  }

 private:
  static constexpr std::size_t kBytes = kVectorBytes == 0 ? 16 : kVectorBytes;
  static constexpr int kParts = sizeof(Hidden) / kBytes;
  using Part [[gnu::vector_size(kBytes)]] = float;
  using Loose [[gnu::vector_size(kBytes), gnu::aligned(alignof(float)), gnu::may_alias]] = float;

  Part parts_[kParts]{};  // NOLINT(modernize-avoid-c-arrays): a template would drop the attribute.
};

inline float dot(const Hidden& a, const Hidden& b) {
  std::array<float, 8> sums{};
  for (int at = 0; at < kWidth; ++at) sums[at % 8] += a[at] * b[at];
  return ((sums[0] + sums[4]) + (sums[1] + sums[5])) + ((sums[2] + sums[6]) + (sums[3] + sums[7]));
}

template <class Set>
Hidden sum_over(const Set& cells, const Hidden* numbers, float factor) {
  Row sum;
  for (const int cell : Each(cells)) sum.add(numbers[cell]);
  sum.scale(factor);
  Hidden result;
  sum.store(result);
  return result;
}

template <class Set>
Hidden mean_over(const Set& cells, const Hidden* numbers) {
  return sum_over(cells, numbers, 1 / static_cast<float>(count(cells)));
}

/// `start`, and what a layer's `local` rows make of a cell's numbers and of the sums near it.
inline Row local_sum(const Hidden* rows, Row start, const Hidden& self, const Hidden& own,
                     const Hidden& other) {
  // Two sums run side by side, as each addition must wait for the one before.
  Row odd;
  for (const Hidden* factors : {&self, &own, &other}) {
#pragma GCC unroll 2
    for (int at = 0; at < kWidth; at += 2) {
      start.add(*rows++, (*factors)[at]);
      odd.add(*rows++, (*factors)[at + 1]);
    }
  }
  start.add(odd, 1);
  return start;
}

template <class Set>
Hidden summarise(const Weights& weights, const Set& all, const Set& open, const Hidden* numbers) {
  Row row(weights.summary.bias);
  row.add(weights.summary.rows.data(), mean_over(all, numbers));
  row.add(weights.summary.rows.data() + kWidth, mean_over(open, numbers));
  row.rectify();
  Hidden summary;
  row.store(summary);
  return summary;
}

/// Sets each open move's priority, the logarithm of its share of the chances.
template <class Set>
[[gnu::flatten, gnu::noinline]] Outlook rate(const Weights& weights,
                                             const Description<Set>& description,
                                             std::array<float, kCellsIn<Set>>& priorities) {
  alignas(64) std::array<std::array<Hidden, kCellsIn<Set>>, 2> numbers;
  Hidden* now = numbers[0].data();
  Hidden* next = numbers[1].data();
  Set all{};
  for (int cell = 0; cell < description.size; ++cell) {
    Row row(weights.input.bias);
    row.add(weights.input.rows.data(), description.inputs[cell]);
    row.rectify();
    row.store(now[cell]);
    all |= only<Set>(cell);
  }
  for (const Weights::Layer& layer : weights.layers) {
    Row global(layer.global.bias);
    global.add(layer.global.rows.data(), mean_over(all, now));
    for (int cell = 0; cell < description.size; ++cell) {
      const Hidden own = sum_over(description.near[0][cell], now, kNearScale);
      const Hidden other = sum_over(description.near[1][cell], now, kNearScale);
      Row row = local_sum(layer.local.data(), global, now[cell], own, other);
      row.rectify();
      row.add(now[cell]);
      row.store(next[cell]);
    }
    std::swap(now, next);
  }
  for (const int cell : Each(description.open)) priorities[cell] = dot(weights.policy, now[cell]);
  const Hidden summary = summarise(weights, all, description.open, now);
  return {dot(weights.outlook[0], summary), dot(weights.outlook[1], summary),
          dot(weights.outlook[2], summary)};
}

}  // namespace firstmove::hex::FIRSTMOVE_ISA
