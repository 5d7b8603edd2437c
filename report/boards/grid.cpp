#include "report/boards/grid.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <vector>

#include "report/boards/maps.h"
#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

using Rows = std::span<const analysis::Verdict* const>;

/// Every move that some row has, and those of the start, so that a full column keeps its place.
std::vector<Move> columns_of(const Game& game, Rows rows) {
  const std::vector<Move> opening = game.legal_moves(game.start());
  std::set<Move> moves(opening.begin(), opening.end());
  for (const analysis::Verdict* row : rows) {
    for (const analysis::MoveResult& result : row->results) moves.insert(result.move);
  }
  return {moves.begin(), moves.end()};
}

const analysis::MoveResult* result_of(const analysis::Verdict& row, Move move) {
  const auto result = std::ranges::find(row.results, move, &analysis::MoveResult::move);
  return result == row.results.end() ? nullptr : &*result;
}

std::string score_cell(const analysis::MoveResult* result) {
  if (result == nullptr) return ".";
  return result->score ? score_text(*result->score) : "?";
}

std::string cells_in(Format format, const Game& game, Rows rows, bool scores) {
  const std::vector<Move> columns = columns_of(game, rows);
  std::vector<std::string> cells{"moves", "position"};
  for (const Move move : columns) cells.push_back(game.move_text(move));
  std::string out;
  put_header(out, format, cells);
  for (const analysis::Verdict* row : rows) {
    const std::string& moves = row->line.moves;
    cells = {moves.empty() ? "-" : moves, moves.empty() ? "start" : game.literary(moves)};
    for (const Move move : columns) {
      const analysis::MoveResult* result = result_of(*row, move);
      cells.push_back(result != nullptr ? symbol_of(result->winner, false) : ".");
      if (scores && result != nullptr) cells.back() += " " + score_cell(result);
    }
    put_row(out, format, cells);
  }
  return out;
}

/// What stands before each row, padded alike. The last is blank, for the header.
std::vector<std::string> labels_of(const Game& game, Rows rows) {
  if (rows.size() == 1) return {"", ""};
  std::vector<std::string> labels;
  std::size_t plain = 1;
  std::size_t widest = 0;
  for (const analysis::Verdict* row : rows) plain = std::max(plain, row->line.moves.size());
  for (const analysis::Verdict* row : rows) {
    const std::string& moves = row->line.moves;
    labels.push_back(fmt::format("{:<{}}  {}   ", moves.empty() ? "-" : moves, plain,
                                 moves.empty() ? "start" : game.literary(moves)));
    widest = std::max(widest, labels.back().size());
  }
  labels.emplace_back();
  for (std::string& label : labels) label.resize(widest, ' ');
  return labels;
}

std::string text(const Game& game, Rows rows, bool colour, bool scores) {
  const std::vector<Move> columns = columns_of(game, rows);
  std::size_t width = 1;
  for (const Move move : columns) width = std::max(width, game.move_text(move).size());
  const std::vector<std::string> labels = labels_of(game, rows);

  std::string out = labels.back();
  for (const Move& move : columns) {
    out += fmt::format("{:>{}}", game.move_text(move), width + (&move == columns.data() ? 0 : 1));
  }
  if (scores) out += "  ";
  for (const Move move : columns) out += scores ? fmt::format("{:>4}", game.move_text(move)) : "";
  out += '\n';

  for (std::size_t index = 0; index < rows.size(); ++index) {
    out += labels[index];
    std::string score_cells = "  ";
    for (const Move& move : columns) {
      const analysis::MoveResult* result = result_of(*rows[index], move);
      out.append(width - (&move == columns.data() ? 1 : 0), ' ');
      out += result != nullptr ? symbol_of(result->winner, colour) : ".";
      score_cells += fmt::format("{:>4}", score_cell(result));
    }
    out += scores ? score_cells + '\n' : "\n";
  }
  return out;
}

std::string legend(const Game& game, Rows rows, Style style, bool scores) {
  const std::size_t columns = columns_of(game, rows).size();
  const bool unknown = std::ranges::any_of(rows, [&](const analysis::Verdict* row) {
    return !row->all_known(scores ? Precision::exact : Precision::value);
  });
  const bool illegal = std::ranges::any_of(
      rows, [&](const analysis::Verdict* row) { return row->results.size() < columns; });
  const std::string_view gap = style.format == Format::md ? "; " : "   ";
  std::string out =
      fmt::format("{1} first player wins{0}= draw{0}{2} second player wins", gap,
                  symbol_of(Winner::first, style.colour), symbol_of(Winner::second, style.colour));
  if (unknown) out += fmt::format("{}? unknown", gap);
  if (illegal) out += fmt::format("{}. no such move", gap);
  out += style.format == Format::md ? ".\n" : "\n";
  if (scores) out += fmt::format("{}\n", kScoresKey);
  return out;
}

}  // namespace

std::string results_html(const Game& game, Rows rows, bool scores) {
  if (moves_are_cells(game)) return "";
  return "<table>\n" + cells_in(Format::html, game, rows, scores) + "</table>\n";
}

std::string results_text(const Game& game, Rows rows, Style style, bool scores) {
  if (moves_are_cells(game)) return maps_text(game, rows, style);
  return legend(game, rows, style, scores) + "\n" +
         (style.format == Format::md ? cells_in(Format::md, game, rows, scores)
                                     : text(game, rows, style.colour, scores));
}

}  // namespace firstmove::report
