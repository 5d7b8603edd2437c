// Rows of results in Allen's symbols, with a column for each move: O O = X = O O.
#pragma once

#include <span>
#include <string>

#include "analysis/verdict.h"
#include "report/formats/format.h"

namespace firstmove::report {

/// A legend and the rows, as aligned text or as a Markdown table. A single row needs no label. A
/// game whose moves are cells gets its maps instead.
std::string results_text(const Game& game, std::span<const analysis::Verdict* const> rows,
                         Style style, bool scores);

/// The rows as a table of a page. A game whose moves are cells has none.
std::string results_html(const Game& game, std::span<const analysis::Verdict* const> rows,
                         bool scores);

}  // namespace firstmove::report
