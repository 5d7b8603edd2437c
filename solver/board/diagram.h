// A board with marks on it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "solver/core/fact.h"

namespace firstmove {

/// The numbers of some places.
using Places = std::vector<int>;

struct BoardGeometry;

struct Diagram {
  enum class Grid : std::uint8_t {
    /// A rhombus: row 1 is at the top, and each lies half a cell to the right of the one above. The
    /// first player's edges are the top and the bottom.
    hexagons,
    /// As in Go: row 1 is at the bottom.
    points,
    /// An upright frame: row 1 is at the bottom, and a move is a column.
    columns,
    /// As in chess: row 1 is at the bottom.
    squares,
    /// Any other board. It has a geometry, and no width or height.
    graph,
  };

  struct Place {
    std::optional<Side> stone{};
    /// Who wins after a move here.
    std::optional<Winner> result{};
    /// At most three characters.
    std::string label{};
    /// Whether it is part of what the diagram is about.
    bool marked = false;
  };

  int width = 0;
  int height = 0;
  Grid grid = Grid::hexagons;
  /// Row by row.
  std::vector<Place> places{};
  /// Places that belong together.
  std::vector<std::pair<int, int>> ties{};
  std::shared_ptr<const BoardGeometry> geometry{};
};

/// Stones are (X) and (O), or [X] and [O] if marked. Results are a bare X, O, = or ?, and a
/// marked empty place is *. Columns are lettered and rows numbered.
std::string text_of(const Diagram& diagram);

}  // namespace firstmove
