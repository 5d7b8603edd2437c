// Maps of results: each move's cell is marked with the side that wins after it. The game must have
// diagrams.
#pragma once

#include <span>
#include <string>

#include "analysis/verdict.h"
#include "report/boards/picture.h"
#include "report/formats/document.h"

namespace firstmove::report {

/// False if moves are columns. A row of signs then tells as much as a map.
bool moves_are_cells(const Game& game);

/// Adds a legend, and for each position its map, its winning moves and the effect of the swap rule.
void add_maps(Document& document, const Game& game, std::span<const analysis::Verdict* const> rows);

/// The same for a picture or a page, where moves are named as the board names its places.
Figure maps_figure(const Game& game, std::span<const analysis::Verdict* const> rows, bool scores);

}  // namespace firstmove::report
