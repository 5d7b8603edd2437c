// Draws any board as SVG, from its geometry.
#pragma once

#include "report/formats/svg.h"
#include "solver/board/diagram.h"

namespace firstmove::report {

bool has_stones(const Diagram& diagram);

/// A move's result is a disc in the winner's colour, or in a frame of columns a sign. If any board
/// on the page has `stones`, those discs are small, so that the two cannot be confused.
svg::Drawing draw_board(const Diagram& diagram, bool stones);

}  // namespace firstmove::report
