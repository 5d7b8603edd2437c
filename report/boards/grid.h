// Rows of results in Allen's symbols, with a column for each move: O O = X = O O.
#pragma once

#include "report/boards/maps.h"

namespace firstmove::report {

/// A legend and the rows, as aligned text or as a Markdown table. A single row needs no label. A
/// game whose moves are cells gets its maps instead.
void add_results(Document& document, const Game& game, Rows rows, bool scores);

/// The rows as a table with a column for each move.
Sheet results_sheet(const Game& game, Rows rows, bool scores);

}  // namespace firstmove::report
