#include "analysis/retro_summary.h"

#include <utility>

#include "solver/board/placement.h"

namespace firstmove::analysis {

using retrograde::Counts;

std::vector<Counts> counts_by_ply(const Game& game, const Position& root,
                                  std::span<const Counts> layers) {
  const Placement rules = game.placement().value_or(Placement{});
  const auto stones = static_cast<int>(rules.below.size() + 1 - layers.size());
  const bool exchanged = game.to_move(game.fold(root).position) != game.to_move(root);
  std::vector<Counts> plies{{}};
  for (int layer = 0; Counts counts : layers) {
    const Side before = rules.mover(stones + layer - 1);
    const bool whole = layer == 0 || before != rules.mover(stones + layer) ||
                       std::cmp_equal(layer + 1, layers.size());
    if (!whole)
      counts = {counts.won, before == Side::first ? counts.won : 0, 0,
                before == Side::second ? counts.won : 0};
    if (exchanged) std::swap(counts.first, counts.second);
    plies.back() += counts;
    if (whole) plies.emplace_back();
    ++layer;
  }
  std::erase_if(plies, [](const Counts& ply) { return ply.positions() == 0; });
  return plies;
}

}  // namespace firstmove::analysis
