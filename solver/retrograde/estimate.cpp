#include "solver/retrograde/estimate.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>
#include <vector>

#include "solver/retrograde/win_condition.h"

namespace firstmove::retrograde {
namespace {

/// Each pile's cells, from the bottom up.
std::vector<std::vector<int>> piles_of(const Layout& layout) {
  std::vector<std::vector<int>> piles;
  for (int cell = 0; cell < layout.cells(); ++cell) {
    const auto below = std::ranges::find_if(piles, [&](const std::vector<int>& pile) {
      return layout.support(cell) == Cells{1} << pile.back();
    });
    (below == piles.end() ? piles.emplace_back() : *below).push_back(cell);
  }
  return piles;
}

}  // namespace

double estimate_open_positions(const Layout& layout) {
  // A sample costs about as much as sweeping a thousand slots.
  constexpr double kSlotsPerSample = 1e5;
  constexpr double kMostSamples = 5e5;
  const std::vector<std::vector<int>> piles = piles_of(layout);
  const WinCondition first(layout, Side::first, kernel_for(Isa::baseline));
  const WinCondition second(layout, Side::second, kernel_for(Isa::baseline));
  const double slots = layout.slots();
  const auto samples = static_cast<int>(std::clamp(slots / kSlotsPerSample, 1.0, kMostSamples));

  // A pile's stones are the digits of a number, below its leading 1.
  const auto most_of = [](const std::vector<int>& pile) {
    return ~std::uint64_t{0} >> (63 - pile.size());
  };
  std::mt19937_64 random(1);
  double open = 0;
  for (int sample = 0; sample < samples; ++sample) {
    Stones stones;
    for (const std::vector<int>& pile : piles) {
      std::uint64_t number = 1 + (random() % most_of(pile));
      for (std::size_t height = 0; number > 1; number /= 2, ++height)
        stones = stones.with(pile[height], number % 2 == 0 ? Side::first : Side::second);
    }
    if (std::popcount(stones.first) == layout.first_stones(std::popcount(stones.filled)) &&
        !first.is_met(stones) && !second.is_met(stones) && layout.leads_to(stones))
      ++open;
  }
  double boards = 1;
  for (const std::vector<int>& pile : piles) boards *= static_cast<double>(most_of(pile));
  // The upper end of the count's confidence interval.
  return std::min(slots, boards * (open + (3 * std::sqrt(open)) + 6) / samples);
}

}  // namespace firstmove::retrograde
