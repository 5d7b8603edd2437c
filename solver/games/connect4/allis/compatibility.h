// Which instances of Allis's rules can be followed together.
#pragma once

#include "solver/games/connect4/allis/instances.h"

namespace firstmove::connect4::allis {

/// All that the compatibility table needs to know about an instance.
struct Footprint {
  Footprint(const Groups& groups, const Instance& instance);

  Cells cells;
  /// The lower cells of its stacked pairs.
  Cells pairs;
  /// An inverse's cells and columns.
  Cells inverse;
  Cells columns;
  /// Its Claimevens, and all above them.
  Cells over_claimevens;
  Rule rule;
};

bool compatible(const Footprint& a, const Footprint& b);

}  // namespace firstmove::connect4::allis
