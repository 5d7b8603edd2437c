// The network's loss on one example, and its gradient by back-propagation.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "solver/games/hex/kernel/rate.h"

namespace firstmove::hex::FIRSTMOVE_ISA {

/// A lesson as the network sees it.
struct Example {
  struct Place {
    /// In units of kInputUnit, to save memory.
    std::array<std::int8_t, kInputs> inputs;
    std::array<TwoWords, 2> near;
  };
  static constexpr float kInputUnit = 1.0F / 48;

  std::vector<Place> places;
  TwoWords open = 0;
  /// Negative in a lost position.
  int move = -1;
  float log_work = 0;
};

struct Losses {
  double examples = 0;
  double wins = 0;
  double policy = 0;
  double first_choices = 0;
  double odds = 0;
  double cost = 0;
};

/// The same sums as `rate`, keeping what the way back needs.
class Gradient {
 public:
  explicit Gradient(const Weights& weights) : weights_(weights) {}

  /// Takes the weights as they now are.
  void restart() {
    sum_ = {};
    for (int layer = 0; layer < kLayers; ++layer) {
      for (int row = 0; row < 3 * kWidth; ++row) {
        for (int column = 0; column < kWidth; ++column) {
          transposed_[layer][(row / kWidth * kWidth) + column][row % kWidth] =
              weights_.layers[layer].local[row][column];
        }
      }
    }
  }

  [[nodiscard]] const Weights& sum() const { return sum_; }

  [[gnu::flatten]] void add(const Example& example, Losses& losses) {
    size_ = static_cast<int>(example.places.size());
    all_ = ~TwoWords{} >> (kCells - size_);
    forward(example);
    std::fill_n(slopes_.begin(), size_, Hidden{});
    back_from_policy(example, losses);
    back_from_outlook(example, losses);
    for (int layer = kLayers - 1; layer >= 0; --layer) back_through(example, layer);
    for (int cell = 0; cell < size_; ++cell) {
      slopes_[cell] = where_positive(numbers_[0][cell], slopes_[cell]);
      add_to(sum_.input.bias, slopes_[cell], 1);
    }
    add_outer(sum_.input.rows.data(), inputs_, slopes_);
  }

 private:
  static constexpr int kCells = kCellsIn<TwoWords>;
  using Cells = std::array<Hidden, kCells>;

  static void add_to(Hidden& to, const Hidden& from, float factor) {
    Row row(to);
    row.add(from, factor);
    row.store(to);
  }

  static Hidden where_positive(const Hidden& gate, Hidden slope) {
    for (int at = 0; at < kWidth; ++at) slope[at] = gate[at] > 0 ? slope[at] : 0;
    return slope;
  }

  /// Adds the sum over all cells of the outer products of `left` and `right`.
  template <std::size_t kRows>
  void add_outer(Hidden* rows, const std::array<std::array<float, kRows>, kCells>& left,
                 const Cells& right) const {
    for (std::size_t at = 0; at < kRows; at += 2) {
      Row even(rows[at]);
      Row odd(rows[at + 1]);
      for (int cell = 0; cell < size_; ++cell) {
        even.add(right[cell], left[cell][at]);
        odd.add(right[cell], left[cell][at + 1]);
      }
      even.store(rows[at]);
      odd.store(rows[at + 1]);
    }
  }

  /// Takes `slope` back through rows whose input was the mean of `numbers` over `cells`.
  void back_through_mean(const Hidden* rows, Hidden* sums, const Hidden& slope, TwoWords cells,
                         const Cells& numbers) {
    const Hidden mean = mean_over(cells, numbers.data());
    Hidden before;
    for (int at = 0; at < kWidth; ++at) {
      add_to(sums[at], slope, mean[at]);
      before[at] = dot(rows[at], slope) / static_cast<float>(count(cells));
    }
    for (const int cell : Each(cells)) add_to(slopes_[cell], before, 1);
  }

  void forward(const Example& example) {
    for (int cell = 0; cell < size_; ++cell) {
      std::ranges::transform(example.places[cell].inputs, inputs_[cell].begin(), [](std::int8_t x) {
        return static_cast<float>(x) * Example::kInputUnit;
      });
      Row row(weights_.input.bias);
      row.add(weights_.input.rows.data(), inputs_[cell]);
      row.rectify();
      row.store(numbers_[0][cell]);
    }
    for (int layer = 0; layer < kLayers; ++layer) {
      const Weights::Layer& weights = weights_.layers[layer];
      const Cells& now = numbers_[layer];
      Row global(weights.global.bias);
      global.add(weights.global.rows.data(), mean_over(all_, now.data()));
      for (int cell = 0; cell < size_; ++cell) {
        for (int role = 0; role < 2; ++role) {
          near_[layer][role][cell] =
              sum_over(example.places[cell].near[role], now.data(), kNearScale);
        }
        Row row = local_sum(weights.local.data(), global, now[cell], near_[layer][0][cell],
                            near_[layer][1][cell]);
        row.rectify();
        row.store(added_[layer][cell]);
        row.add(now[cell]);
        row.store(numbers_[layer + 1][cell]);
      }
    }
  }

  void back_from_policy(const Example& example, Losses& losses) {
    if (example.move < 0) return;
    const Cells& last = numbers_[kLayers];
    const float wanted = dot(weights_.policy, last[example.move]);
    std::array<float, kCells> odds{};
    float total = 0;
    for (const int cell : Each(example.open)) {
      total += odds[cell] = std::exp(std::min(30.0F, dot(weights_.policy, last[cell]) - wanted));
    }
    for (const int cell : Each(example.open)) {
      const float slope = (odds[cell] / total) - (cell == example.move ? 1.0F : 0.0F);
      add_to(sum_.policy, last[cell], slope);
      add_to(slopes_[cell], weights_.policy, slope);
    }
    ++losses.wins;
    losses.policy += std::log(total);
    losses.first_choices += std::ranges::max(odds) == odds[example.move] ? 1 : 0;
  }

  void back_from_outlook(const Example& example, Losses& losses) {
    constexpr float kCostWeight = 0.2F;
    const Cells& last = numbers_[kLayers];
    const Hidden summary = summarise(weights_, all_, example.open, last.data());
    const bool won = example.move >= 0;
    const float chance = 1 / (1 + std::exp(-dot(weights_.outlook[0], summary)));
    const int cost_part = won ? 1 : 2;
    const float error = dot(weights_.outlook[cost_part], summary) - example.log_work;
    Hidden slope{};
    for (const auto& [part, each] :
         {std::pair{0, chance - (won ? 1.0F : 0.0F)}, std::pair{cost_part, kCostWeight * error}}) {
      add_to(sum_.outlook[part], summary, each);
      add_to(slope, weights_.outlook[part], each);
    }
    slope = where_positive(summary, slope);
    add_to(sum_.summary.bias, slope, 1);
    const Hidden* const rows = weights_.summary.rows.data();
    back_through_mean(rows, sum_.summary.rows.data(), slope, all_, last);
    back_through_mean(rows + kWidth, sum_.summary.rows.data() + kWidth, slope, example.open, last);
    ++losses.examples;
    losses.odds -= std::log(std::max(1e-6F, won ? chance : 1 - chance));
    losses.cost += error * error;
  }

  void back_through(const Example& example, int layer) {
    Weights::Layer& sum = sum_.layers[layer];
    Cells& inner = added_[layer];
    for (int cell = 0; cell < size_; ++cell)
      inner[cell] = where_positive(inner[cell], slopes_[cell]);
    add_outer(sum.local.data(), numbers_[layer], inner);
    add_outer(sum.local.data() + kWidth, near_[layer][0], inner);
    add_outer(sum.local.data() + kWidth + kWidth, near_[layer][1], inner);
    // To be near is mutual, so the way back sums over the same cells.
    for (int cell = 0; cell < size_; ++cell) {
      const auto& near = example.places[cell].near;
      local_sum(transposed_[layer].data(), Row(slopes_[cell]), inner[cell],
                sum_over(near[0], inner.data(), kNearScale),
                sum_over(near[1], inner.data(), kNearScale))
          .store(slopes_[cell]);
    }
    const Hidden total = sum_over(all_, inner.data(), 1);
    add_to(sum.global.bias, total, 1);
    back_through_mean(weights_.layers[layer].global.rows.data(), sum.global.rows.data(), total,
                      all_, numbers_[layer]);
  }

  Weights sum_{};
  std::array<decltype(Weights::Layer::local), kLayers> transposed_{};
  std::array<std::array<float, kInputs>, kCells> inputs_{};
  std::array<Cells, kLayers + 1> numbers_{};
  std::array<std::array<Cells, 2>, kLayers> near_{};
  /// What each layer adds. On the way back, the slope there.
  std::array<Cells, kLayers> added_{};
  Cells slopes_{};
  const Weights& weights_;
  int size_ = 0;
  TwoWords all_ = 0;
};

}  // namespace firstmove::hex::FIRSTMOVE_ISA
