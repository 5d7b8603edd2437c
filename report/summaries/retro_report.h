// Writes the positions that a retrograde analysis has found, by result.
#pragma once

#include <string>

#include "analysis/retro_summary.h"
#include "report/formats/format.h"

namespace firstmove::report {

std::string write_retro(const Game& game, const analysis::RetroSummary& report, Style style);

/// An SVG of the positions of each ply, and their shares by result. With `imported`, it carries the
/// warning about imports.
std::string retro_plot(const Game& game, const analysis::RetroSummary& report, bool imported);

}  // namespace firstmove::report
