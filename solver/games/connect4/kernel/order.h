// Gives each child its priority: a weighted sum of the features in weights.h.
#pragma once

#include "solver/games/connect4/kernel/grid.h"

namespace firstmove::connect4::FIRSTMOVE_ISA {

template <class C>
[[gnu::flatten]] void order(const Geometry<C>& g, const State<C>& state, int threshold,
                            Node<C>& node) {
  using V = Boards<C>;
  if (node.count == 1) {
    node.priority[0] = 0;
    return;
  }
  const Grid<C> grid(g);
  const int role = role_of(threshold > 0, (g.cells - state.ply) % 2 == 1);
  const auto& weights = g.weights[role];

  for (int first = 0; first < node.count; first += kLanes) {
    const V moves = load(node.moves, first);
    const V filled = spread(state.filled) | moves;
    const V threats = load(node.own_threats, first);
    const V enemy_threats = spread(state.waiter_threats) & ~moves;
    const V useful = threats & ~grid.above(enemy_threats);
    const V enemy_useful = enemy_threats & ~grid.above(threats);

    Numbers sum{};
    const auto add = [&](Feature feature, V cells) {
      sum += Numbers(count_cells(cells)) * static_cast<std::uint16_t>(weights[feature]);
    };
    add(kTopThreats, useful & grid.top_cells());
    add(kOffThreats, useful & ~grid.top_cells());
    add(kEnemyTopThreats, enemy_useful & grid.top_cells());
    add(kEnemyOffThreats, enemy_useful & ~grid.top_cells());
    add(kStackedThreats, useful & (useful >> 1));
    add(kForcingThreats, threats & grid.playable(filled));
    add(kLiveCells, load(node.own_live, first) & ~filled);
    add(kEnemyLiveCells, load(node.enemy_live, first) & ~filled);
    add(kUnrefutedCells, load(node.unrefuted, first) & ~filled);

    for (int index = 0; index < kLanes; ++index) {
      // The guard gives an unused lane some cell.
      const int cell = lowest_index(lane(moves, index) | (g.guard & ~(g.guard >> grid.stride())));
      node.priority[first + index] =
          static_cast<std::int16_t>(Words(sum)[index] + g.cell_priority[role][cell]);
    }
  }
}

}  // namespace firstmove::connect4::FIRSTMOVE_ISA
