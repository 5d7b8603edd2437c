// Results marked on the board, each move's cell by its winner. The game must have diagrams.
#pragma once

#include <span>
#include <string>

#include "analysis/verdict.h"
#include "report/boards/picture.h"
#include "report/formats/document.h"

namespace firstmove::report {

/// If not, they are columns, and a row of signs tells as much as a map.
bool moves_are_cells(const Game& game);

/// A legend, and for each row its map, its winning moves, and what the swap rule makes of it.
void add_maps(Document& document, const Game& game, std::span<const analysis::Verdict* const> rows);

/// The same for a picture or a page, where moves are named as the board names its places.
Figure maps_figure(const Game& game, std::span<const analysis::Verdict* const> rows, bool scores);

}  // namespace firstmove::report
