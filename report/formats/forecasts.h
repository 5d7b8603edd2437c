// How a forecast is written. Every form shows it as a guess, apart from what is proven.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "analysis/verdict.h"
#include "report/formats/document.h"

namespace firstmove::report {

inline constexpr std::array kForecastColumns{"forecast.first", "forecast.draw", "forecast.second",
                                             "forecast.move"};
/// The column for the forecasts of a verdict's moves.
inline constexpr const char* kMoveForecastsColumn = "forecast.results";

/// Appends `,"forecast":{...}`, if there is one.
void put_json_forecast(std::string& out, const Game& game, const std::optional<Forecast>& forecast);

/// Fills empty cells in the order of `kForecastColumns`.
void fill_forecast(std::span<std::string> cells, const Game& game,
                   const std::optional<Forecast>& forecast);
/// "1:0.2:0.1:0.7 4:0.8:0.1:0.1": each move with the chances of first, draw and second.
std::string move_forecasts_cell(const Game& game, const analysis::Verdict& verdict);

/// The forecast of the result with this index.
std::optional<Forecast> move_forecast(const analysis::Verdict& verdict, std::size_t index);

/// A sentence, or nothing.
std::string forecast_in_words(const Game& game, const std::optional<Forecast>& forecast);
/// "Black 72%": the likeliest result. Empty if there is no forecast.
std::string short_forecast(const Game& game, const std::optional<Forecast>& forecast);
/// A table of the moves that have a forecast, the most promising first.
void add_move_forecasts(Document& document, const Game& game, const analysis::Verdict& verdict);

}  // namespace firstmove::report
