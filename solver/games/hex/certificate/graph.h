// The board as one side sees it in a certificate: the cells, and then its two edges.
#pragma once

#include <utility>
#include <vector>

#include "solver/games/bits.h"
#include "solver/games/hex/rules.h"

namespace firstmove::hex::certificate {

template <class Set>
struct Graph {
  /// The far end of a bridge, and the two cells between.
  struct Bridge {
    Cell end;
    Set between;
  };

  Graph(Shape shape, Side side) : cells(shape.cells()), beside(cells + 2), bridges(cells) {
    for (Cell cell = 0; cell < cells; ++cell) {
      put(board, cell);
      for (std::size_t way = 0; way < kSteps.size(); ++way) {
        const Step turned = kSteps[(way + 1) % kSteps.size()];
        const auto one = shape.beside(cell, kSteps[way]);
        const auto two = shape.beside(cell, turned);
        if (one) put(beside[cell], *one);
        if (!one || !two) continue;
        if (const auto end = shape.beside(*one, turned))
          bridges[cell].push_back({*end, only<Set>(*one) | only<Set>(*two)});
      }
      for (const int edge : {0, 1}) {
        if (!shape.touches(cell, side, edge)) continue;
        put(beside[cell], cells + edge);
        put(beside[cells + edge], cell);
      }
    }
  }

  /// All that is next to `from`, or is joined to it by a chain in `through`.
  [[nodiscard]] Set reach(int from, Set through) const {
    Set reached = beside[from];
    for (Set open = reached & through; any(open); open = reached & through) {
      through &= ~open;
      for (const int node : Each(open)) reached |= beside[node];
    }
    return reached;
  }

  /// A shortest such chain, which must exist. It leaves out `from`, and ends with `to`.
  [[nodiscard]] std::vector<int> chain(int from, int to, Set through) const {
    std::vector<Set> rings{only<Set>(to)};
    while (none(rings.back() & beside[from])) {
      through &= ~rings.back();
      Set next{};
      for (const int node : Each(rings.back())) next |= beside[node];
      rings.push_back(next & through);
    }
    std::vector<int> nodes;
    for (; !rings.empty(); rings.pop_back())
      nodes.push_back(from = lowest(rings.back() & beside[from]));
    return nodes;
  }

  [[nodiscard]] Set set_of(const CellSet& members) const {
    Set set{};
    for (const Cell cell : cells_in(members)) put(set, cell);
    return set;
  }

  [[nodiscard]] static CellSet cells_of(const Set& set) {
    CellSet members;
    for (const Cell cell : Each(set)) members.set(cell);
    return members;
  }

  int cells;
  Set board{};
  Set edges = only<Set>(cells) | only<Set>(cells + 1);
  std::vector<Set> beside;
  std::vector<std::vector<Bridge>> bridges;
};

}  // namespace firstmove::hex::certificate
