// Lays out a board for the kernel, and turns the kernel's sets of cells into the rules' and back.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "solver/games/hex/kernel/kernel.h"
#include "solver/games/hex/rules.h"
#include "solver/games/hex/templates.h"

namespace firstmove::hex {

template <class B>
B bits_of(const std::vector<Cell>& cells) {
  B bits{};
  for (const Cell cell : cells) bits |= only<B>(cell);
  return bits;
}

template <class B>
B bits_of(const CellSet& cells) {
  return bits_of<B>(cells_in(cells));
}

template <class B>
CellSet cells_of(const B& bits) {
  CellSet cells;
  for (const Cell cell : Each(bits)) cells.set(cell);
  return cells;
}

template <class B>
State<B> state_of(const Board& board) {
  return {{bits_of<B>(board.of(kBlack)), bits_of<B>(board.of(kWhite))},
          static_cast<int>(board.to_move)};
}

template <class B>
Board board_of(const State<B>& state) {
  return {{cells_of(state.stones[0]), cells_of(state.stones[1])}, static_cast<Side>(state.mover)};
}

/// A Geometry, with the placements that it points to.
template <class B>
class Layout {
 public:
  Layout(Shape shape, Knowledge knowledge) {
    g_.knowledge = knowledge;
    g_.weights = &fitted_weights();
    g_.width = shape.width;
    g_.cells = shape.cells();
    for (Cell cell = 0; cell < shape.cells(); ++cell) add_cell(shape, cell);
    for (const Side side : {kBlack, kWhite}) {
      const std::size_t index = index_of(side);
      for (const int edge : {0, 1})
        g_.edges[index][edge] = bits_of<B>(Rules(shape).edge(side, edge));
      add_templates(shape, side);
    }
  }

  Layout(const Layout&) = delete;
  Layout& operator=(const Layout&) = delete;

  [[nodiscard]] const Geometry<B>& geometry() const { return g_; }

 private:
  void add_cell(Shape shape, Cell cell) {
    g_.all |= only<B>(cell);
    for (std::size_t step = 0; step < kSteps.size(); ++step) {
      const int column = shape.column(cell) + kSteps[step].column;
      const int row = shape.row(cell) + kSteps[step].row;
      if (const auto next = shape.cell_at(column, row)) g_.adjacent[cell] |= only<B>(*next);
      // Beyond an obtuse corner lies a place on both sides' edges. Either colour may stand there.
      if (row < 0 || row >= shape.height) g_.rim[0][step] |= only<B>(cell);
      if (column < 0 || column >= shape.width) g_.rim[1][step] |= only<B>(cell);
    }
    const int x = (2 * shape.column(cell)) - (shape.width - 1);
    const int y = (2 * shape.row(cell)) - (shape.height - 1);
    g_.rows_in[0][cell] = static_cast<std::int8_t>((shape.height - 1 - std::abs(y)) / 2);
    g_.rows_in[1][cell] = static_cast<std::int8_t>((shape.width - 1 - std::abs(x)) / 2);
    g_.centrality[cell] = static_cast<std::int16_t>(-((x * x) + (x * y) + (y * y)));
  }

  void add_templates(Shape shape, Side side) {
    // Counts the placements by their lowest helper and their highest, and then lays them out so.
    const auto footing_of = [&](const PlacedTemplate& placed) {
      const auto [low, high] = std::minmax(placed.stones.front(), placed.stones.back());
      return (low * shape.cells()) + high;
    };
    std::vector<int> starts((static_cast<std::size_t>(shape.cells()) * shape.cells()) + 1);
    place_templates(shape, side,
                    [&](const PlacedTemplate& placed) { ++starts[footing_of(placed)]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Placement<B>>& placements = placements_[index_of(side)];
    placements.resize(starts.back());
    place_templates(shape, side, [&](const PlacedTemplate& placed) {
      placements[--starts[footing_of(placed)]] = {bits_of<B>(placed.carrier) | only<B>(placed.end),
                                                  placed.end, placed.edge};
    });
    std::vector<Footing<B>>& footings = footings_[index_of(side)];
    for (int at = 0; std::cmp_less(at + 1, starts.size()); ++at) {
      if (starts[at] == starts[at + 1]) continue;
      footings.push_back({only<B>(at / shape.cells()) | only<B>(at % shape.cells()),
                          placements.data() + starts[at], placements.data() + starts[at + 1]});
    }
    for (Cell cell = 0; cell <= shape.cells(); ++cell) {
      const auto first = std::ranges::lower_bound(
          footings, cell, {}, [](const Footing<B>& footing) { return lowest(footing.stones); });
      g_.footings[index_of(side)][cell] = std::to_address(first);
    }
  }

  Geometry<B> g_{};
  std::array<std::vector<Footing<B>>, 2> footings_;
  std::array<std::vector<Placement<B>>, 2> placements_;
};

}  // namespace firstmove::hex
