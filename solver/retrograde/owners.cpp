#include "solver/retrograde/owners.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <queue>
#include <random>
#include <utility>

namespace firstmove::retrograde {

Owners::Owners(const Layout& layout, int ranks)
    : layout_(layout),
      ranks_(ranks),
      goals_{WinCondition(layout, Side::first, kernel_for(Isa::baseline)),
             WinCondition(layout, Side::second, kernel_for(Isa::baseline))} {}

int Owners::of(Stones sector) {
  if (ranks_ == 1) return 0;
  std::size_t number = 0;
  int digit = 0;
  for (Cells left = sector.filled; left != 0; left &= left - 1, ++digit)
    number |= std::size_t{(sector.first & left & -left) != 0 ? 1U : 0U} << digit;
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = dealt_.try_emplace(sector.filled);
  if (is_new) entry->second = deal(sector.filled);
  return entry->second[number];
}

std::vector<int> Owners::deal(Cells filled) const {
  const int rest = layout_.cells() - std::popcount(filled);
  const int all_first = layout_.first_stones(layout_.cells());
  std::vector<std::pair<double, std::size_t>> sectors;
  // This goes through the subsets of `filled` in rising order.
  for (Cells first = 0; sectors.empty() || first != 0; first = (first - filled) & filled) {
    const auto slots = static_cast<double>(1 + choose(rest, all_first - std::popcount(first)));
    const double open =
        goals_[0].chance_of_no_line({filled, first}) * goals_[1].chance_of_no_line({filled, first});
    // A block costs the same however few of its slots are open, so the work falls more slowly than
    // their number. The 1 spreads the sectors that are won already.
    sectors.emplace_back(1 + (slots * std::sqrt(open)), sectors.size());
  }
  std::ranges::sort(sectors, std::greater{});

  // The heaviest sector that is left goes to the rank with the least so far.
  using Load = std::pair<double, std::size_t>;
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
  for (int rank = 0; rank < ranks_; ++rank) loads.emplace(0, rank);
  const std::uint64_t turn = std::mt19937_64(filled)() % ranks_;
  std::vector<int> owners(sectors.size());
  for (const auto& [work, number] : sectors) {
    const auto [load, rank] = loads.top();
    loads.pop();
    loads.emplace(load + work, rank);
    owners[number] = static_cast<int>((rank + turn) % ranks_);
  }
  return owners;
}

}  // namespace firstmove::retrograde
