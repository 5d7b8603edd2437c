// Relevance zones: which extra stones of the defender a win survives.
//
// An extra stone can spoil a strategy in two ways only: it takes a cell that the strategy needs, or
// it helps to make a counter-threat. So a zone is a set of cells and, for n from 1 to 3, the roads
// that n more stones would turn into a counter-threat at some point of the strategy. Four more
// stones are assumed to do that in any road. These are the zones Z1, Z2 and Z3 of Wu and Lin, but
// kept as roads, because two stones in Z2 matter only if they share a road.
#pragma once

#include <array>

#include "solver/games/connect/board.h"

namespace firstmove::connect {

struct Zone {
  static constexpr int kLevels = 3;

  /// The cells that the attacker takes, or needs for its threats.
  Cells carrier{};
  /// The roads that `level + 1` stones would make dangerous. Each level includes the one before.
  std::array<Roads, kLevels> danger{};

  /// Adds the defender's roads at a moment when it is about to place `left` stones.
  void add_moment(const Board& board, Side defender, int left);

  /// Adds the zone of a case that leaves `spare` of the defender's stones unplaced. Those may join
  /// the extra stones in any road, so each road is that many levels more dangerous. `open` is the
  /// defender's open roads.
  void add_case(const Zone& below, int spare, const Roads& open);

  /// Z1: where one extra stone may spoil the win.
  [[nodiscard]] Cells first(const Geometry& g) const { return carrier | g.cells_of(danger[0]); }

  [[nodiscard]] bool survives(const Geometry& g, const Cells& extra) const;
};

}  // namespace firstmove::connect
