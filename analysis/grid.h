// Rows of results in Allen's symbols, with a column for each move: O O = X = O O.
#pragma once

#include <span>
#include <string>

#include "analysis/format.h"
#include "analysis/verdict.h"

namespace firstmove::analysis {

/// "X", "=", "O" or "?".
std::string symbol_of(Winner winner, bool colour);

/// Explains the symbols that these rows use, and their scores if shown.
std::string legend(const Game& game, std::span<const Verdict* const> rows, Style style,
                   bool scores);

/// As aligned text or as a Markdown table. A single row needs no label.
std::string grid(const Game& game, std::span<const Verdict* const> rows, Style style, bool scores);

}  // namespace firstmove::analysis
