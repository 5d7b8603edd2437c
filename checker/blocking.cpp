// Connect6 and its kin: two reasons why the opponent never completes a road.
#include <cmath>

#include "checker/part.h"

namespace firstmove::checker {
namespace {

/// The numbers of the roads that the opponent could still complete.
std::vector<std::size_t> open_roads(const Part& part, const Position& position) {
  require(!part.target.must_win, "blocking alone does not win");
  std::vector<std::size_t> open;
  for (std::size_t road = 0; road < part.rules.roads.size(); ++road) {
    if ((part.rules.roads[road] & position.stones.at(part.target.prover)).none())
      open.push_back(road);
  }
  return open;
}

}  // namespace

/// A turn cannot fill a group of p + 1 cells, and the prover then enters each that was touched.
void check_pairing(Part& part, const Position& position) {
  const int p = part.rules.p;
  require(position.left <= p, "the turn is too long for a pairing");
  const std::vector<Cells>& roads = part.rules.roads;
  std::vector<bool> holds_a_group(roads.size());
  Cells free = part.rules.empty(position);
  for (int left = part.in.number(0, part.rules.cells, "the number of groups"); left > 0; --left) {
    Cells group;
    int cell = 0;
    for (int count = 0; count <= p; ++count) {
      cell = part.read_cell();
      require(free[cell], "a group has a cell that is taken");
      free.reset(cell);
      group.set(cell);
    }
    for (const int road : part.rules.roads_through[cell]) {
      if (within(group, roads[road])) holds_a_group[road] = true;
    }
  }
  for (const std::size_t road : open_roads(part, position)) {
    if (holds_a_group[road]) continue;
    const Cells gaps = roads[road] & part.rules.empty(position);
    throw Fault("no group lies in a road through " +
                part.rules.cell_name(part.rules.each(gaps).front()));
  }
}

/// The criterion of Erdos and Selfridge, as Beck widened it to p stones a turn.
void check_potential(Part& part, const Position& position) {
  // Far more than rounding can lose in a sum of some thousand terms.
  constexpr double kMargin = 1e-9;
  const double ratio = std::pow(part.rules.p + 1, 1.0 / part.rules.p);
  std::vector<int> roads_by_gaps(part.rules.k + 1);
  const Cells empty = part.rules.empty(position);
  for (const std::size_t road : open_roads(part, position))
    ++roads_by_gaps[(part.rules.roads[road] & empty).count()];
  double sum = 0;
  for (int gaps = 0; gaps <= part.rules.k; ++gaps)
    sum += roads_by_gaps[gaps] * std::pow(ratio, position.left - gaps);
  require(sum < 1 - kMargin, "the opponent's potential is too high");
}

}  // namespace firstmove::checker
