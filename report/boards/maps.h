// Maps of results: each move's cell is marked with the side that wins after it. No map can show
// moves that take a piece from one place to another, so those are listed beside the board. The game
// must have diagrams.
#pragma once

#include <span>

#include "analysis/verdict.h"
#include "report/boards/picture.h"
#include "report/formats/document.h"

namespace firstmove::report {

using Rows = std::span<const analysis::Verdict* const>;

/// False if moves are columns. A row of signs then tells as much as a map.
bool moves_are_cells(const Game& game);

/// Adds a legend, and for each position its map, its winning moves and the effect of the swap rule.
void add_maps(Document& document, const Game& game, Rows rows);

/// The same for a picture or a page, where moves are named as the board names its places.
Figure maps_figure(const Game& game, Rows rows, bool scores);

}  // namespace firstmove::report
