// Starts H-search from one side's groups and from the templates that fit, and runs it.
#pragma once

#include "solver/games/hex/kernel/h_search.h"

namespace firstmove::hex::FIRSTMOVE_ISA {

template <class Set, class B>
void seed_template(const Placement<B>& place, const B& empty, const SideGraph<B>& graph,
                   HSearch<Set>& links) {
  const B end = only<B>(place.end);
  const Set carrier = narrow<Set>(place.carrier & ~end, empty);
  if (has(empty, place.end)) {
    return links.seed_cell(place.edge, lowest(narrow<Set>(end, empty)), carrier);
  }
  for (int group = 0; group < graph.group_count; ++group) {
    if (has(graph.groups[group], place.end)) links.seed_group(place.edge, group, carrier);
  }
}

template <class Set, class B>
void seed_templates(const Geometry<B>& g, const Filling<B>& filling, const SideGraph<B>& graph,
                    int side, HSearch<Set>& links) {
  const B own = filling.stones[side];
  const B blocked = ~(own | filling.empty);
  for (const int cell : Each(own)) {
    for (const Footing<B>* on = g.footings[side][cell]; on != g.footings[side][cell + 1]; ++on) {
      if (!within(on->stones, own)) continue;
      for (const Placement<B>* place = on->begin; place != on->end; ++place) {
        if (none(place->carrier & blocked)) seed_template(*place, filling.empty, graph, links);
      }
    }
  }
}

template <class Set, class B>
void connect(const Geometry<B>& g, const Node<B>& node, const Survey<B>& survey, int side,
             HSearch<Set>& links) {
  const SideGraph<B>& graph = survey.graphs[side];
  for (int group = 0; group < graph.group_count; ++group) {
    links.add_group(narrow<Set>(graph.liberties[group], node.filling.empty));
  }
  links.find_bridges();
  if (!g.knowledge.connections) return;
  if (g.knowledge.templates) seed_templates(g, node.filling, graph, side, links);
  links.run(side == node.state.mover);
}

}  // namespace firstmove::hex::FIRSTMOVE_ISA
