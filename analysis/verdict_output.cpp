#include "analysis/verdict_output.h"

#include <fmt/core.h>

#include <array>

#include "analysis/grid.h"
#include "analysis/json.h"

namespace firstmove::analysis {
namespace {

using Cells = std::vector<std::string>;

Cells column_names(bool results) {
  Cells names{"game", "moves", "to_move", "winner", "score", "best", "nodes", "seconds"};
  if (results) names.emplace_back("results");
  return names;
}

/// "1:second:-2 2:draw:0 3:unknown".
std::string results_cell(const Game& game, const Verdict& verdict) {
  std::string cell;
  for (const MoveResult& result : verdict.results) {
    cell += fmt::format("{}{}:{}", cell.empty() ? "" : " ", game.move_text(result.move),
                        name_of(result.winner));
    if (result.score) cell += fmt::format(":{}", result.score->value());
  }
  return cell;
}

/// Fills the first of `cells`, which are empty, in the order of `column_names`.
void fill_cells(Cells& cells, const Game& game, const Verdict& verdict, bool results) {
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

std::string player(Side side, bool colour) {
  const Winner winner = side == Side::first ? Winner::first : Winner::second;
  return fmt::format("{} player ({})", name_of(side), symbol_of(winner, colour));
}

std::string in_words(const Game& game, const Verdict& verdict, bool colour) {
  const Position& position = verdict.line.position;
  const bool over = game.finished(position);
  if (verdict.winner == Winner::unknown) return "The result is unknown.";
  if (verdict.winner == Winner::draw) {
    return over ? "The game is over: it is drawn." : "With perfect play, the game is drawn.";
  }
  const std::string winner =
      player(verdict.winner == Winner::first ? Side::first : Side::second, colour);
  if (over) return fmt::format("The game is over: the {} has won.", winner);
  std::string words = fmt::format("With perfect play, the {} wins", winner);
  if (!verdict.score) return words + ".";
  if (const auto plies = game.plies_left(position, *verdict.score)) {
    words += *plies == 1 ? " at once" : fmt::format(" in {} plies", *plies);
  }
  return words + fmt::format(" (score {:+} for the side to move).", verdict.score->value());
}

std::string coloured(std::string_view diagram) {
  std::string out;
  for (const char c : diagram) {
    if (c == 'X' || c == 'O') {
      out += symbol_of(c == 'X' ? Winner::first : Winner::second, true);
    } else {
      out += c;
    }
  }
  return out;
}

std::string for_reading(const Game& game, const Verdict& verdict, Style style, Detail detail) {
  const Line& line = verdict.line;
  std::string board = game.draw(line.position);
  if (style.colour) board = coloured(board);
  if (style.format == Format::md) board = "```\n" + board + "```\n";

  std::string out = heading(game, line);
  if (!game.finished(line.position)) {
    out += fmt::format(", {} to move", player(verdict.to_move, style.colour));
  }
  out += fmt::format(".\n\n{}\n{}\n", board, in_words(game, verdict, style.colour));
  if (verdict.best) {
    const bool lost = verdict.winner != Winner::draw &&
                      (verdict.winner == Winner::first) != (verdict.to_move == Side::first);
    const std::string literary = game.literary(game.append(line.moves, *verdict.best));
    out += fmt::format("{}: {} ({}).\n", lost && !verdict.score ? "A stubborn move" : "Best move",
                       game.move_text(*verdict.best), literary.substr(literary.rfind(' ') + 1));
  }
  if (detail.results && !verdict.results.empty()) {
    const std::array rows{&verdict};
    out += fmt::format("\nThe result of each move, with perfect play:\n{}\n{}\n",
                       legend(game, rows, style, detail.scores),
                       grid(game, rows, style, detail.scores));
  }
  return out + fmt::format("Searched {}.\n", cost_text(verdict.nodes, verdict.seconds));
}

}  // namespace

std::string heading(const Game& game, const Line& line) {
  constexpr std::size_t kLongestLiterary = 36;
  if (line.moves.empty()) return game.name() + " from the start";
  const std::string literary = game.literary(line.moves);
  return fmt::format("{} after {}{}", game.name(), line.moves,
                     literary.size() <= kLongestLiterary ? " (" + literary + ")" : "");
}

std::string cost_text(Work nodes, double seconds) {
  return fmt::format("{} node{} in {}", grouped(nodes), nodes == 1 ? "" : "s",
                     duration_text(seconds));
}

std::string write_verdict(const Game& game, const Verdict& verdict, Style style, Detail detail) {
  std::string out;
  if (style.format == Format::json) {
    out = "{";
    put_json_fields(out, game, verdict, detail.results);
    return out + "}\n";
  }
  if (style.format != Format::csv) return for_reading(game, verdict, style, detail);
  const Cells names = column_names(detail.results);
  Cells cells(names.size());
  fill_cells(cells, game, verdict, detail.results);
  put_header(out, style.format, names);
  put_row(out, style.format, cells);
  return out;
}

BatchWriter::BatchWriter(const Game& game, Format format, bool results)
    : game_(game), format_(format), results_(results), names_(column_names(results)) {
  names_.insert(names_.end(), {"line", "error"});
  cells_.resize(names_.size());
}

void BatchWriter::put_header(std::string& out) const {
  if (format_ != Format::json) analysis::put_header(out, format_, shown(names_));
}

void BatchWriter::put_verdict(std::string& out, std::size_t line, const Verdict& verdict) {
  if (format_ != Format::json) {
    fill_cells(cells_, game_, verdict, results_);
    put_cells(out, line);
    return;
  }
  out += '{';
  put_json_fields(out, game_, verdict, results_);
  out += R"(,"line":)";
  put_number(out, static_cast<std::int64_t>(line));
  out += "}\n";
}

void BatchWriter::put_error(std::string& out, std::size_t line, std::string_view moves,
                            std::string_view error) {
  if (format_ != Format::json) {
    cells_[0] = game_.name();
    cells_[1] = moves;
    cells_.back() = error;
    put_cells(out, line);
    return;
  }
  out += R"({"game":)";
  put_json_string(out, game_.name());
  out += R"(,"moves":)";
  put_json_string(out, moves);
  out += R"(,"error":)";
  put_json_string(out, error);
  out += fmt::format(",\"line\":{}}}\n", line);
}

void BatchWriter::put_cells(std::string& out, std::size_t line) {
  put_number(cells_[cells_.size() - 2], static_cast<std::int64_t>(line));
  if (format_ != Format::csv && cells_[1].empty()) cells_[1] = "-";
  put_row(out, format_, shown(cells_));
  for (std::string& cell : cells_) cell.clear();
}

/// Text starts with the moves, so that it reads back as a batch.
std::span<const std::string> BatchWriter::shown(const Cells& cells) const {
  return std::span(cells).subspan(format_ == Format::csv ? 0 : 1);
}

}  // namespace firstmove::analysis
