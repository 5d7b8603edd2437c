// Writes a table in any format.
#pragma once

#include <string>

#include "analysis/table.h"
#include "report/formats/format.h"

namespace firstmove::report {

/// JSON and CSV have every row, for look-up. Text and Markdown are for reading, and leave out
/// symmetric images and finished games.
std::string write_table(const Game& game, const analysis::ResultTable& table, Style style);

}  // namespace firstmove::report
