#include "report/boards/grid.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>
#include <vector>

#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

/// Every move that some row has, and those of the start, so that a full column keeps its place.
std::vector<Move> columns_of(const Game& game, Rows rows) {
  const std::vector<Move> opening = game.legal_moves(game.start());
  std::set<Move> moves(opening.begin(), opening.end());
  for (const analysis::Verdict* row : rows) {
    for (const analysis::MoveResult& result : row->results) moves.insert(result.move);
  }
  return {moves.begin(), moves.end()};
}

std::string sign_cell(const analysis::Verdict* row, Move move) {
  const auto result = std::ranges::find(row->results, move, &analysis::MoveResult::move);
  return result == row->results.end() ? "." : symbol_of(result->winner);
}

std::string score_cell(const analysis::Verdict* row, Move move) {
  const auto result = std::ranges::find(row->results, move, &analysis::MoveResult::move);
  if (result == row->results.end()) return ".";
  return result->score ? score_text(*result->score) : "?";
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

void add_aligned(Document& document, const Game& game, Rows rows, bool scores) {
  const std::vector<Move> columns = columns_of(game, rows);
  std::size_t width = 1;
  for (const Move move : columns) width = std::max(width, game.move_text(move).size());
  const std::vector<std::string> labels = labels_of(game, rows);

  const auto add_line = [&](std::string out, const auto& sign, const auto& score) {
    for (const Move& move : columns)
      out += fmt::format("{:>{}}", sign(move), width + (&move == columns.data() ? 0 : 1));
    if (scores) out += "  ";
    for (const Move move : columns) out += scores ? fmt::format("{:>4}", score(move)) : "";
    document.line(out);
  };
  const auto name = [&](Move move) { return game.move_text(move); };
  add_line(labels.back(), name, name);
  for (std::size_t index = 0; const analysis::Verdict* row : rows)
    add_line(labels[index++], std::bind_front(sign_cell, row), std::bind_front(score_cell, row));
}

void add_legend(Document& document, const Game& game, Rows rows, bool scores) {
  const std::size_t columns = columns_of(game, rows).size();
  const bool unknown = std::ranges::any_of(rows, [&](const analysis::Verdict* row) {
    return !row->all_known(scores ? Precision::exact : Precision::value);
  });
  const bool illegal = std::ranges::any_of(
      rows, [&](const analysis::Verdict* row) { return row->results.size() < columns; });
  std::vector<std::string> keys{"X first player wins", "= draw", "O second player wins"};
  if (unknown) keys.emplace_back("? unknown");
  if (illegal) keys.emplace_back(". no such move");
  document.legend(keys);
  if (scores) document.line(kScoresKey);
}

}  // namespace

Sheet results_sheet(const Game& game, Rows rows, bool scores) {
  const std::vector<Move> columns = columns_of(game, rows);
  Sheet sheet{{"moves", "position"}};
  for (const Move move : columns) sheet.names.push_back(game.move_text(move));
  for (const analysis::Verdict* row : rows) {
    const std::string& moves = row->line.moves;
    sheet.rows.push_back(
        {moves.empty() ? "-" : moves, moves.empty() ? "start" : game.literary(moves)});
    for (const Move move : columns) {
      std::string cell = sign_cell(row, move);
      if (scores && cell != ".") cell += " " + score_cell(row, move);
      sheet.rows.back().emplace_back(std::move(cell));
    }
  }
  return sheet;
}

void add_results(Document& document, const Game& game, Rows rows, bool scores) {
  if (moves_are_cells(game)) {
    add_maps(document, game, rows);
    return;
  }
  add_legend(document, game, rows, scores);
  document.blank_line();
  if (document.format() == Format::text) {
    add_aligned(document, game, rows, scores);
  } else {
    document.table(results_sheet(game, rows, scores));
  }
}

}  // namespace firstmove::report
