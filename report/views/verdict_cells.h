// A verdict as the cells of one row, for CSV and for a batch's text and Markdown.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "analysis/verdict.h"

namespace firstmove::report {

inline constexpr std::array kBoundsColumns{"lo", "hi", "holding"};

std::vector<std::string> column_names(bool results, bool imports);
void add_forecast_columns(std::vector<std::string>& names, bool results);

// These fill cells that are empty.

/// The first of `cells`, in the order of `column_names`.
void fill_cells(std::span<std::string> cells, const Game& game, const analysis::Verdict& verdict,
                bool results);
/// The last of `cells`, in the order of `kBoundsColumns`.
void fill_bounds(std::span<std::string> cells, const Game& game, const analysis::Verdict& verdict);
/// The cells of `add_forecast_columns`.
void fill_forecasts(std::span<std::string> cells, const Game& game,
                    const analysis::Verdict& verdict);

}  // namespace firstmove::report
