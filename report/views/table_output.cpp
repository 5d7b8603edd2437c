#include "report/views/table_output.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "report/boards/grid.h"
#include "report/boards/maps.h"
#include "report/formats/json.h"
#include "report/formats/page.h"
#include "report/formats/phrases.h"
#include "report/views/verdict_output.h"

namespace firstmove::report {
namespace {

using Cells = std::vector<std::string>;

std::string csv(const Game& game, const analysis::ResultTable& table) {
  std::string out;
  put_header(out, Format::csv, Cells{"game", "moves", "move", "winner", "score"});
  for (const analysis::TableRow& row : table.rows) {
    for (const analysis::MoveResult& result : row.verdict.results) {
      put_row(out, Format::csv,
              Cells{game.name(), row.verdict.line.moves, game.move_text(result.move),
                    std::string(name_of(result.winner)),
                    result.score ? std::to_string(result.score->value()) : ""});
    }
  }
  return out;
}

std::string census_text(const Game& game, const analysis::ResultTable& table, Format format) {
  const bool unknown = std::ranges::any_of(
      table.census, [](const analysis::Census& census) { return census.unknown > 0; });
  constexpr std::string_view kTitle =
      "Unfinished positions by result, symmetric images counted once:";
  std::string out;
  const auto put = [&](Cells cells, bool header) {
    if (!unknown) cells.pop_back();
    if (!game.traits().draws) cells.erase(cells.begin() + 3);
    if (format != Format::text) {
      (header ? put_header : put_row)(out, format, cells);
      return;
    }
    for (const std::string& cell : cells) {
      out += fmt::format("{:>{}}", cell, &cell == cells.data() ? 3 : 13);
    }
    out += '\n';
  };
  put({"ply", "positions", "first wins", "drawn", "second wins", "unknown"}, true);
  for (const analysis::Census& census : table.census) {
    put({std::to_string(census.ply), grouped(census.positions()), grouped(census.first),
         grouped(census.draw), grouped(census.second), grouped(census.unknown)},
        false);
  }
  if (format == Format::html)
    return fmt::format("{}<table>\n{}</table>\n", html_paragraph(kTitle), out);
  return fmt::format("\n{}\n\n{}", kTitle, out);
}

std::string table_page(const Game& game, const analysis::ResultTable& table,
                       std::span<const analysis::Verdict* const> rows, bool scores) {
  const Figure figure = maps_figure(game, rows.first(std::min(rows.size(), kMostBoards)), scores);
  std::string body = html_of(figure);
  if (rows.size() > kMostBoards) {
    body +=
        html_paragraph(fmt::format("Only the first {} are drawn.", counted(kMostBoards, "row")));
  }
  if (rows.size() > 1)
    body += results_html(game, rows, scores) + census_text(game, table, Format::html);
  return page(figure.title, body + html_paragraph(main_line_text(game, *rows.front())));
}

std::string for_reading(const Game& game, const analysis::ResultTable& table, Style style) {
  const analysis::Verdict& root = table.rows.front().verdict;
  if (root.results.empty()) return write_verdict(game, root, style, {});
  std::vector<const analysis::Verdict*> rows;
  for (const analysis::TableRow& row : table.rows) {
    if (!row.image && !row.verdict.results.empty()) rows.push_back(&row.verdict);
  }
  const bool scores = table.precision == Precision::exact;
  if (style.format == Format::svg) return picture(maps_figure(game, rows, scores));
  if (style.format == Format::html) return table_page(game, table, rows, scores);
  std::string out = fmt::format("{}: searched {}.\nThe result of each move, with perfect play:\n",
                                heading(game, root.line), cost_text(table.nodes, table.seconds));
  out += results_text(game, rows, style, scores);
  if (table.rows.back().ply > 0) out += census_text(game, table, style.format);
  if (!root.main_line.empty()) out += "\n" + main_line_text(game, root);
  return out;
}

}  // namespace

std::string write_table(const Game& game, const analysis::ResultTable& table, Style style) {
  if (style.format == Format::json) return table_json(game, table);
  if (style.format == Format::csv) return csv(game, table);
  return for_reading(game, table, style);
}

}  // namespace firstmove::report
