// Gives each child its priority: the features in weights.h, weighed by a network.
#pragma once

#include "solver/games/connect4/kernel/grid.h"

namespace firstmove::connect4::FIRSTMOVE_ISA {

/// The features of one side, from number `offset` on.
template <class C, class V = Boards<C>>
void describe_side(const Grid<C>& grid, V stones, V filled, V threats, V other_threats, V live,
                   auto note, int offset) {
  const V empty = grid.board() & ~filled;
  const V playable = grid.playable(filled);
  const V usable = empty & ~grid.above(other_threats);
  const V top = grid.top_cells();
  V chances{};
  V forks{};
  V top_lines{};
  for (const int step : grid.sideways()) {
    const V cells =
        grid.cover(grid.starts(stones | usable, step) & grid.with_two(stones, step), step);
    forks = forks | (chances & cells);
    chances = chances | cells;
    top_lines = top_lines | grid.starts(stones | (usable & top), step);
  }
  const V useful = threats & usable;
  chances = chances & empty & ~threats;
  const V either = useful | chances;
  note(offset + kTopThreats, useful & top);
  note(offset + kOffThreats, useful & ~top);
  note(offset + kCellsAboveThreats, grid.above(useful));
  note(offset + kTopChances, chances & top);
  note(offset + kOffChances, chances & ~top);
  note(offset + kPlayableChances, chances & playable);
  note(offset + kNextChances, chances & (playable << 1));
  note(offset + kForks, chances & forks);
  note(offset + kStacks, either & (either >> 1));
  note(offset + kPoisonedMoves, playable & (threats >> 1));
  note(offset + kLiveCells, live & empty);
  note(offset + kTopLines, top_lines);
}

template <class C>
[[gnu::flatten]] void describe(const Geometry<C>& g, const State<C>& state, int threshold,
                               const Node<C>& node, Features<C>& features) {
  using V = Boards<C>;
  const Grid<C> grid(g);
  for (int first = 0; first < node.count; first += kLanes) {
    const auto note = [&](int feature, V cells) {
      store(features[feature], first, count_cells(cells));
    };
    const V moves = load(node.moves, first);
    const V filled = spread(state.filled) | moves;
    const V playable = grid.playable(filled);
    const V own_threats = load(node.own_threats, first);
    const V enemy_threats = spread(state.waiter_threats) & ~moves;
    describe_side(grid, spread(state.mover) | moves, filled, own_threats, enemy_threats,
                  load(node.own_live, first), note, 0);
    describe_side(grid, spread(state.mover ^ state.filled), filled, enemy_threats, own_threats,
                  load(node.enemy_live, first), note, kSideFeatures);
    note(kForcingThreats, own_threats & playable);
    note(kStackedThreats, own_threats & (own_threats >> 1) & ~grid.above(enemy_threats));
    note(kUnrefutedCells, load(node.unrefuted, first) & ~filled);
    note(kSingles, playable & grid.top_cells());
    note(kReplies, playable);
  }
  // The networks have seen few questions with a further horizon.
  constexpr int kFurthest = 32;
  const int plies = horizon(g.cells, state.ply, threshold);
  for (int child = 0; child < node.count; ++child) {
    features[kHorizon][child] = plies < kFurthest ? plies : kFurthest;
    const auto& cell = g.cell_features[lowest_index(bits_of(node.moves, child))];
    for (int index = 0; index < kCellFeatures; ++index) {
      features[kOnTopCell + index][child] = cell[index];
    }
  }
}

template <class C>
std::int16_t weigh(const Network& network, const Features<C>& features, int child) {
  // A row of the network takes one vector or several.
  constexpr int kWidth = 4 * kLanes;
  using Sums [[gnu::vector_size(2 * kWidth)]] = std::uint16_t;
  Network::Row hidden;
  for (int first = 0; first < kHiddenUnits; first += kWidth) {
    Sums sums;
    std::memcpy(&sums, &network.biases[first], sizeof(Sums));
#pragma GCC unroll 64
    for (int feature = 0; feature < kFeatures; ++feature) {
      Sums row;
      std::memcpy(&row, &network.inputs[feature][first], sizeof(Sums));
      sums += row * static_cast<std::uint16_t>(features[feature][child]);
    }
    std::memcpy(&hidden[first], &sums, sizeof(Sums));
  }
  int total = 0;
#pragma GCC unroll 1
  for (int unit = 0; unit < kHiddenUnits; ++unit) {
    const std::int16_t active = hidden[unit] > 0 ? hidden[unit] : std::int16_t{0};
    total += active * network.outputs[unit];
  }
  return static_cast<std::int16_t>(total / (kInputScale * kOutputScale / kPriorityScale));
}

template <class C>
[[gnu::flatten]] void order(const Geometry<C>& g, const State<C>& state, int threshold,
                            Node<C>& node) {
  if (node.count == 1) {
    node.priority[0] = 0;
    return;
  }
  Features<C> features;
  describe(g, state, threshold, node, features);
  const Network& network = g.weights[role_of(g.cells - state.ply, threshold)];
  for (int child = 0; child < node.count; ++child) {
    node.priority[child] = weigh<C>(network, features, child);
  }
}

}  // namespace firstmove::connect4::FIRSTMOVE_ISA
