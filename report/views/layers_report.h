// Writes what a retrograde analysis has found in a game whose pieces move.
#pragma once

#include <string>

#include "analysis/retro_summary.h"
#include "report/formats/format.h"

namespace firstmove::report {

std::string write_layers(const Game& game, const analysis::LayersSummary& report, Style style);

}  // namespace firstmove::report
