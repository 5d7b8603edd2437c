// Edge templates: full links from a stone to its edge that are known beforehand.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "solver/games/hex/shape.h"

namespace firstmove::hex {

/// A template for Black's bottom edge. Its cells are given as steps from the stone at its end.
struct EdgeTemplate {
  /// The end's row, counted from the edge.
  int height = 0;
  /// The cells that must hold no opposing stone, and the one or two helpers, which must hold an own
  /// one.
  std::vector<Step> carrier{};
  std::vector<Step> stones{};
};

/// The templates of template_pictures.h. A picture's rows are separated by '/' and end on the edge,
/// each half a cell to the right of the row above. 'E' is the end, 'X' a helper, '*' a cell of the
/// carrier, and '.' any other cell. So "..XE/.***/.***/****" is:
///
///     . . X E
///      . * * *
///       . * * *
///        * * * *
std::vector<EdgeTemplate> edge_templates();

/// A template at one place on a board.
struct PlacedTemplate {
  std::vector<Cell> carrier{};
  std::vector<Cell> stones{};
  std::int16_t end = 0;
  std::int16_t edge = 0;
};

/// Calls `take` with the templates and their mirror images, wherever they fit along a side's edges.
void place_templates(Shape shape, Side side,
                     const std::function<void(const PlacedTemplate&)>& take);

}  // namespace firstmove::hex
