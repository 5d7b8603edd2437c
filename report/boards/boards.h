// Draws one diagram. picture.h puts them on a page.
#pragma once

#include "report/formats/svg.h"
#include "solver/game.h"

namespace firstmove::report {

/// Where the page has real stones, results are smaller than they are.
svg::Drawing draw_hexagons(const Diagram& diagram, bool has_stones);

/// Results are shades with a sign on them, and a label that is a number is shaded by its size.
svg::Drawing draw_points(const Diagram& diagram);

/// Any board that has a plan. Results are as on hexagons.
svg::Drawing draw_graph(const Diagram& diagram, bool has_stones);

/// A chequered board with pieces. It shows no results.
svg::Drawing draw_squares(const Diagram& diagram);

/// The first player is red. A result is a sign in the cell where the stone would land.
svg::Drawing draw_columns(const Diagram& diagram);

}  // namespace firstmove::report
