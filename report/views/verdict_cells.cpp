#include "report/views/verdict_cells.h"

#include <fmt/format.h>

#include "report/formats/forecasts.h"
#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

/// "1:second:-2 2:draw:0 3:unknown".
std::string results_cell(const Game& game, const analysis::Verdict& verdict) {
  std::string cell;
  for (const analysis::MoveResult& result : verdict.results) {
    cell += fmt::format("{}{}:{}", cell.empty() ? "" : " ", game.move_text(result.move),
                        name_of(result.winner));
    if (result.score) cell += fmt::format(":{}", result.score->value());
  }
  return cell;
}

}  // namespace

std::vector<std::string> column_names(bool results, bool imports) {
  std::vector<std::string> names{"game",  "moves", "to_move", "winner",
                                 "score", "best",  "nodes",   "seconds"};
  if (results) names.emplace_back("results");
  if (imports) names.emplace_back("imported");
  return names;
}

void fill_cells(std::span<std::string> cells, const Game& game, const analysis::Verdict& verdict,
                bool results) {
  cells[0] = game.name();
  cells[1] = verdict.line.moves;
  cells[2] = name_of(verdict.to_move);
  cells[3] = name_of(verdict.winner);
  if (verdict.score) put_number(cells[4], verdict.score->value());
  if (verdict.best) cells[5] = game.move_text(*verdict.best);
  put_number(cells[6], static_cast<std::int64_t>(verdict.nodes));
  put_seconds(cells[7], verdict.seconds);
  if (results) cells[8] = results_cell(game, verdict);
}

void fill_bounds(std::span<std::string> cells, const Game& game, const analysis::Verdict& verdict) {
  const std::optional<Interval> bounds = telling_bounds(game, verdict);
  if (!bounds) return;
  const std::span last = cells.last(kBoundsColumns.size());
  put_number(last[0], bounds->lo.value());
  put_number(last[1], bounds->hi.value());
  if (verdict.holding) last[2] = game.move_text(*verdict.holding);
}

void add_forecast_columns(std::vector<std::string>& names, bool results) {
  names.insert(names.end(), kForecastColumns.begin(), kForecastColumns.end());
  if (results) names.emplace_back(kMoveForecastsColumn);
}

void fill_forecasts(std::span<std::string> cells, const Game& game,
                    const analysis::Verdict& verdict) {
  fill_forecast(cells, game, verdict.forecast);
  if (cells.size() > kForecastColumns.size()) cells.back() = move_forecasts_cell(game, verdict);
}

}  // namespace firstmove::report
