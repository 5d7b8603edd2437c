// Connect6 and its kin: two reasons why the opponent never completes a road.
#include <algorithm>
#include <cmath>

#include "checker/part.h"

namespace firstmove::checker {
namespace {

/// The empty cells of each road that the opponent could still complete.
std::vector<Cells> open_roads(const Part& part, const Position& position) {
  require(!part.target.must_win, "blocking alone does not win");
  std::vector<Cells> gaps;
  for (const Cells& road : part.rules.roads) {
    if ((road & position.stones.at(part.target.prover)).none())
      gaps.push_back(road & part.rules.empty(position));
  }
  return gaps;
}

}  // namespace

/// A turn cannot fill a group of p + 1 cells, and the prover then enters each that was touched.
void check_pairing(Part& part, const Position& position) {
  const int p = part.rules.p;
  require(position.left <= p, "the turn is too long for a pairing");
  std::vector<Cells> groups(part.in.number(0, part.rules.cells, "the number of groups"));
  Cells free = part.rules.empty(position);
  for (Cells& group : groups) {
    for (int count = 0; count <= p; ++count) {
      const int cell = part.read_cell();
      require(free[cell], "a group has a cell that is taken");
      free.reset(cell);
      group.set(cell);
    }
  }
  for (const Cells& gaps : open_roads(part, position)) {
    if (std::ranges::none_of(groups, [&](const Cells& group) { return within(group, gaps); }))
      throw Fault("no group lies in a road through " +
                  part.rules.cell_name(part.rules.each(gaps).front()));
  }
}

/// The criterion of Erdos and Selfridge, as Beck widened it to p stones a turn.
void check_potential(Part& part, const Position& position) {
  // Far more than rounding can lose in a sum of some thousand terms.
  constexpr double kMargin = 1e-9;
  const double ratio = std::pow(part.rules.p + 1, 1.0 / part.rules.p);
  double sum = 0;
  for (const Cells& gaps : open_roads(part, position))
    sum += std::pow(ratio, position.left - static_cast<int>(gaps.count()));
  require(sum < 1 - kMargin, "the opponent's potential is too high");
}

}  // namespace firstmove::checker
