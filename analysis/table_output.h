// Writes a table in any format.
#pragma once

#include <string>

#include "analysis/format.h"
#include "analysis/table.h"

namespace firstmove::analysis {

/// JSON and CSV have every row, for look-up. Text and Markdown are for reading, and leave out
/// symmetric images and finished games.
std::string write_table(const Game& game, const Table& table, Style style);

}  // namespace firstmove::analysis
