#include "report/views/table_output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "report/boards/grid.h"
#include "report/boards/maps.h"
#include "report/formats/forecasts.h"
#include "report/formats/json.h"
#include "report/formats/phrases.h"
#include "report/views/verdict_output.h"

namespace firstmove::report {
namespace {

std::string csv(const Game& game, const analysis::ResultTable& table) {
  const bool forecasts = std::ranges::any_of(table.rows, [](const analysis::TableRow& row) {
    return !row.verdict.move_forecasts.empty();
  });
  std::vector<std::string> names{"game", "moves", "move", "winner", "score"};
  if (forecasts) names.insert(names.end(), kForecastColumns.begin(), kForecastColumns.end());
  CsvWriter out(names, table.imported);
  for (const analysis::TableRow& row : table.rows) {
    for (std::size_t at = 0; const analysis::MoveResult& result : row.verdict.results) {
      std::vector<std::string> cells{game.name(), row.verdict.line.moves,
                                     game.move_text(result.move),
                                     std::string(name_of(result.winner)),
                                     result.score ? std::to_string(result.score->value()) : ""};
      cells.resize(names.size());
      if (forecasts)
        fill_forecast(std::span(cells).last(kForecastColumns.size()), game,
                      move_forecast(row.verdict, at++));
      out.add(std::move(cells));
    }
  }
  return out.take();
}

void add_census(Document& document, const Game& game, const analysis::ResultTable& table) {
  const bool unknown = std::ranges::any_of(
      table.census, [](const analysis::Census& census) { return census.unknown > 0; });
  const auto shown = [&](std::vector<std::string> cells) {
    if (!unknown) cells.pop_back();
    if (!game.traits().draws) cells.erase(cells.begin() + 3);
    return cells;
  };
  const auto aligned = [](const std::vector<std::string>& cells) {
    return fmt::format("{:>3}{:>13}\n", cells.front(), fmt::join(std::span(cells).subspan(1), ""));
  };
  Sheet sheet{shown({"ply", "positions", "first wins", "drawn", "second wins", "unknown"})};
  std::string text = aligned(sheet.names);
  for (const analysis::Census& census : table.census) {
    const std::vector<std::string> cells =
        shown({std::to_string(census.ply), grouped(census.positions()), grouped(census.first),
               grouped(census.draw), grouped(census.second), grouped(census.unknown)});
    sheet.rows.emplace_back(cells.begin(), cells.end());
    text += aligned(cells);
  }
  document.blank_line().line("Unfinished positions by result, symmetric images counted once:");
  document.blank_line();
  if (document.format() == Format::text) {
    document.preformatted(text);
  } else {
    document.table(sheet);
  }
}

std::string table_page(const Game& game, const analysis::ResultTable& table, Rows rows,
                       bool scores) {
  const Figure figure = maps_figure(game, rows.first(std::min(rows.size(), kMostBoards)), scores);
  Document below({Format::html});
  if (rows.size() > kMostBoards)
    below.line(fmt::format("Only the first {} are drawn.", counted(kMostBoards, "row")));
  if (rows.size() > 1) {
    if (!moves_are_cells(game)) below.table(results_sheet(game, rows, scores));
    add_census(below, game, table);
  }
  below.paragraph(main_line_text(game, *rows.front()));
  return page(figure.title, table.imported, html_of(figure) + below.take());
}

}  // namespace

std::string write_table(const Game& game, const analysis::ResultTable& table, Style style) {
  if (style.format == Format::json) return table_json(game, table) + '\n';
  if (style.format == Format::csv) return csv(game, table);
  analysis::Verdict root = table.rows.front().verdict;
  root.imported = table.imported;
  // The store may know more than was asked.
  if (table.precision == Precision::value) root.score.reset();
  if (root.results.empty())
    return write_verdict(game, root, style, {.cost = style.format == Format::text});
  std::vector<const analysis::Verdict*> rows;
  for (const analysis::TableRow& row : table.rows) {
    if (!row.image && !row.verdict.results.empty()) rows.push_back(&row.verdict);
  }
  rows.front() = &root;
  const bool scores = table.precision == Precision::exact;
  if (style.format == Format::html) return table_page(game, table, rows, scores);
  if (style.format == Format::svg) {
    Figure figure = maps_figure(game, rows, scores);
    figure.imported = table.imported;
    return picture(figure);
  }
  Document document(style, table.imported);
  document.line(title_line(game, root.line, style.format, table.nodes, table.seconds));
  document.line("The result of each move, with perfect play:");
  add_results(document, game, rows, scores);
  if (root.forecast) document.blank_line().paragraph(forecast_in_words(game, root.forecast));
  if (!root.move_forecasts.empty()) add_move_forecasts(document.blank_line(), game, root);
  if (table.rows.back().ply > 0) add_census(document, game, table);
  if (!root.main_line.empty()) document.blank_line().paragraph(main_line_text(game, root));
  return document.take();
}

}  // namespace firstmove::report
