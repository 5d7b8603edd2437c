// Inferior cells, from each side's graph of the empty cells. This sees all that the ring patterns
// see, and also what follows from groups that are joined further away.
#pragma once

#include <array>

#include "solver/games/hex/kernel/patterns.h"

namespace firstmove::hex::FIRSTMOVE_ISA {

/// The most groups of one side, its two edges included, that H-search looks at.
inline constexpr int kMostGroups = 24;

/// One side's view of a filled position. Two empty cells are neighbours if they touch each other or
/// the same group. Dead cells count as the opponent's.
template <class B>
struct SideGraph {
  /// Whether the side has a chain already. Then nothing else is set.
  bool joined;
  /// Groups 0 and 1 are the edges, with the stones joined to them. Groups that touch fewer than
  /// two empty cells join nothing, and are left out.
  int group_count;
  std::array<B, kMostGroups> groups;
  std::array<B, kMostGroups> liberties;
  /// By empty cell, with the cell itself.
  std::array<B, kCellsIn<B>> neighbours;
};

template <class B>
void build_graph(const Geometry<B>& g, const Filling<B>& filling, int side, SideGraph<B>& graph) {
  B left = filling.stones[side];
  const B first = flood(g, g.edges[side][0], left);
  graph.joined = any(first & g.edges[side][1]);
  if (graph.joined) return;
  for (const int cell : Each(filling.empty)) {
    graph.neighbours[cell] = (g.adjacent[cell] & filling.empty) | only<B>(cell);
  }
  graph.group_count = 0;
  const auto add = [&](const B& group, const B& edge) {
    left &= ~group;
    const B liberties = (around(g, group) | edge) & filling.empty;
    if (graph.group_count >= 2 && none(but_lowest(liberties))) return;
    for (const int cell : Each(liberties)) graph.neighbours[cell] |= liberties;
    if (graph.group_count == kMostGroups) return;
    graph.groups[graph.group_count] = group;
    graph.liberties[graph.group_count++] = liberties;
  };
  add(first, g.edges[side][0]);
  add(flood(g, g.edges[side][1], left), g.edges[side][1]);
  while (any(left)) add(flood(g, only<B>(lowest(left)), left), B{});
}

/// What makes a cell dead.
template <class B>
struct Fate {
  bool dead = false;
  /// Where a stone of the graph's side would kill it, and where one of the opponent's would.
  B own_killers{};
  B other_killers{};
};

/// A cell whose neighbours are all neighbours of each other is dead, as a chain can always skip it.
/// An own stone brings that about if it touches them all, and an opposing stone by taking away
/// the one that does not fit. An edge is a neighbour too, but one that nobody can take.
template <class B>
Fate<B> fate_of(const SideGraph<B>& graph, int cell) {
  const B self = only<B>(cell);
  const B near = graph.neighbours[cell] & ~self;
  const bool first_edge = has(graph.liberties[0], cell);
  const bool second_edge = has(graph.liberties[1], cell);
  if (first_edge && second_edge) return {};
  if (first_edge || second_edge) {
    B common = graph.liberties[first_edge ? 0 : 1];
    const B beyond = near & ~common;
    if (none(beyond)) return {.dead = true};
    for (const int neighbour : Each(beyond)) common &= graph.neighbours[neighbour];
    return {false, common & ~self, none(but_lowest(beyond)) ? beyond : B{}};
  }
  B common = ~B{};
  B misfits = near;
  for (const int neighbour : Each(near)) {
    common &= graph.neighbours[neighbour];
    // A misfit is one end of every pair that does not touch.
    const B apart = near & ~graph.neighbours[neighbour];
    const B ends = only<B>(neighbour) | (none(but_lowest(apart)) ? apart : B{});
    misfits &= none(apart) ? ~B{} : ends;
  }
  if (within(near, common)) return {.dead = true};
  return {false, common & ~self, misfits};
}

template <class B>
struct Survey {
  std::array<SideGraph<B>, 2> graphs;
  /// By side and empty cell: where a stone of that side would kill the cell.
  std::array<std::array<B, kCellsIn<B>>, 2> killers;

  [[nodiscard]] bool decided() const { return graphs[0].joined || graphs[1].joined; }
};

/// The captured pairs: the cells of `mortal` that have a killer which they kill in turn.
template <class B>
B killing_each_other(const B* killers, const B& mortal) {
  B pairs{};
  for (const int cell : Each(mortal)) {
    for (const int killer : Each(killers[cell] & mortal)) {
      if (has(killers[killer], cell)) pairs |= only<B>(cell);
    }
  }
  return pairs;
}

/// Fills in to a fixed point, or until a side has a chain. `survey` describes the result.
template <class B>
[[gnu::flatten, gnu::noinline]] void fill_by_graphs(const Geometry<B>& g, Filling<B>& filling,
                                                    Survey<B>& survey) {
  for (bool more = true; more;) {
    for (int side = 0; side < 2; ++side) build_graph(g, filling, side, survey.graphs[side]);
    if (survey.decided()) return;
    B dead{};
    std::array<B, 2> mortal{};
    for (const int cell : Each(filling.empty)) {
      const Fate<B> black = fate_of(survey.graphs[0], cell);
      const Fate<B> white = fate_of(survey.graphs[1], cell);
      survey.killers[0][cell] = black.own_killers | white.other_killers;
      survey.killers[1][cell] = white.own_killers | black.other_killers;
      dead |= black.dead || white.dead ? only<B>(cell) : B{};
      for (int side = 0; side < 2; ++side) {
        mortal[side] |= any(survey.killers[side][cell]) ? only<B>(cell) : B{};
      }
    }
    std::array<B, 2> captured{};
    for (int side = 0; side < 2 && g.knowledge.captured; ++side) {
      captured[side] = killing_each_other(survey.killers[side].data(), mortal[side]);
    }
    more = fill_found(filling, g.knowledge.dead ? dead : B{}, captured);
  }
}

}  // namespace firstmove::hex::FIRSTMOVE_ISA
