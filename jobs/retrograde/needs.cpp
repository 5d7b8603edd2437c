#include "jobs/retrograde/needs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "database/layered_reader.h"
#include "solver/core/error.h"
#include "solver/retrograde/estimate.h"

namespace firstmove::jobs {
namespace {

using retrograde::Force;

// The constants are fitted to the tables of docs/retrograde.md, and to endings and other games.
RetroNeeds needs_of_stones(const retrograde::Layout& layout, Precision precision, int ranks) {
  // The lists of blocks outweigh the smallest tables.
  constexpr double kLeast = 1e5;
  const double bytes = retrograde::estimate_open_positions(layout) / 8;
  const double planes = precision == Precision::exact ? 3.6 : 1;
  const Placement& rules = layout.rules();
  const bool piles = std::ranges::any_of(rules.below, [](int cell) { return cell >= 0; });

  // The more slots lie between the open positions, the more bits each takes.
  const double sparseness = std::pow(layout.slots() / 8 / bytes, 0.2);
  const double stored = layout.symmetries() > 1 ? 1 : 2;
  const double table = kLeast + (bytes * planes * stored * sparseness * (piles ? 0.66 : 0.38));

  // Seeds and answers. Where cells have no supports, every cell of a sector makes a border.
  const double lines = rules.goal(Side::first).joins.empty() ? 1 : 0.7;
  double borders = bytes * planes * (piles ? 0.6 : lines * (0.7 + (0.17 * layout.sector_cells())));
  // What comes from another rank may go to the scratch folder as well.
  if (ranks > 1) borders *= 1.5;
  // At the end, the results are in the journals and in the layers' files at once.
  return {.disk = std::max(2 * table, (table / 2) + borders), .table = table};
}

RetroNeeds needs_of_pieces(const Game& game, const Position& root) {
  // Bytes for each slot, above what docs/lines-of-action.md has measured.
  constexpr double kStored = 0.6;
  const Material& material = *game.material();
  const auto slots = [&](Force force) {
    return retrograde::positions_with(material, force) /
           static_cast<double>(material.symmetries().size());
  };
  const Force most = retrograde::force_of(material.pieces(root));
  RetroNeeds needs;
  for (const Force force : database::layers_of(game, root)) {
    if (!retrograde::Layer::fits(material, force)) {
      throw InputError(fmt::format(
          "a table takes every position with so many pieces or fewer, and with {} against {} there "
          "are {:.1e}: too many. Give an ending with fewer pieces",
          most.own, most.other, retrograde::positions_with(material, most)));
    }
    // Each twin has its codes, and the states of its parents.
    needs.memory = std::max(needs.memory, (force.own == force.other ? 2 : 4) * slots(force));
    needs.table += kStored * slots(force);
    // A layer is in the journals and in its file at once.
    needs.disk = std::max(needs.disk, needs.table + (kStored * slots(force)));
  }
  return needs;
}

}  // namespace

RetroNeeds needs_of(const Game& game, const Position& root, Precision precision, int ranks,
                    int sector_cells) {
  if (game.material() != nullptr) return needs_of_pieces(game, root);
  return needs_of_stones(retrograde::Layout(game, root, {.sector_cells = sector_cells}), precision,
                         ranks);
}

}  // namespace firstmove::jobs
