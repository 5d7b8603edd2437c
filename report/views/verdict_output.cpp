#include "report/views/verdict_output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "analysis/steps.h"
#include "report/boards/grid.h"
#include "report/boards/maps.h"
#include "report/formats/document.h"
#include "report/formats/forecasts.h"
#include "report/formats/json.h"
#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

using Cells = std::vector<std::string>;

constexpr std::array kBoundsColumns{"lo", "hi", "holding"};

Cells column_names(bool results, bool imports) {
  Cells names{"game", "moves", "to_move", "winner", "score", "best", "nodes", "seconds"};
  if (results) names.emplace_back("results");
  if (imports) names.emplace_back("imported");
  return names;
}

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

/// Fills the first of `cells`, which are empty, in the order of `column_names`.
void fill_cells(Cells& cells, const Game& game, const analysis::Verdict& verdict, bool results) {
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

/// Fills the last of `cells`, which are empty, in the order of `kBoundsColumns`.
void fill_bounds(std::span<std::string> cells, const Game& game, const analysis::Verdict& verdict) {
  const std::optional<Interval> bounds = telling_bounds(game, verdict);
  if (!bounds) return;
  const std::span last = cells.last(kBoundsColumns.size());
  put_number(last[0], bounds->lo.value());
  put_number(last[1], bounds->hi.value());
  if (verdict.holding) last[2] = game.move_text(*verdict.holding);
}

void add_forecast_columns(Cells& names, bool results) {
  names.insert(names.end(), kForecastColumns.begin(), kForecastColumns.end());
  if (results) names.emplace_back(kMoveForecastsColumn);
}

/// Fills the cells of `add_forecast_columns`, which are empty.
void fill_forecasts(std::span<std::string> cells, const Game& game,
                    const analysis::Verdict& verdict) {
  fill_forecast(cells, game, verdict.forecast);
  if (cells.size() > kForecastColumns.size()) cells.back() = move_forecasts_cell(game, verdict);
}

/// "Known by a checked certificate: the position, and the moves 1, 7."
void add_bases(Document& document, const Game& game, const analysis::Verdict& verdict) {
  constexpr std::size_t kMostNamed = 12;
  constexpr std::array<std::pair<Basis, std::string_view>, 6> kPhrases{
      {{Basis::rules, "the rules alone"},
       {Basis::certificate, "a checked certificate"},
       {Basis::table, "a retrograde table"},
       {Basis::book, "a book"},
       {Basis::search, "search"},
       {Basis::import, "an import"}}};
  for (const auto& [basis, phrase] : kPhrases) {
    std::vector<std::string> moves;
    for (const analysis::MoveResult& result : verdict.results) {
      if (result.basis == basis) moves.push_back(game.move_text(result.move));
    }
    std::vector<std::string> things;
    if (verdict.basis == basis) things.emplace_back("the position");
    if (!moves.empty() && moves.size() == verdict.results.size()) {
      things.emplace_back("every move");
    } else if (moves.size() > kMostNamed) {
      things.push_back(counted(moves.size(), "move"));
    } else if (!moves.empty()) {
      things.push_back(
          fmt::format("move{} {}", moves.size() > 1 ? "s" : "", fmt::join(moves, ", ")));
    }
    if (!things.empty())
      document.line(fmt::format("Known by {}: {}.", phrase, fmt::join(things, " and ")));
  }
}

std::string for_reading(const Game& game, const analysis::Verdict& verdict, Style style,
                        Detail detail) {
  const Line& line = verdict.line;
  Document document(style, verdict.imported);
  document.line(heading_with_turn(game, verdict)).blank_line();
  document.board(game.draw(line.position)).blank_line();
  document.line(result_in_words(game, verdict)).paragraph(bounds_in_words(game, verdict));
  document.paragraph(forecast_in_words(game, verdict.forecast));
  if (verdict.best) {
    const bool lost = verdict.winner != Winner::draw &&
                      (verdict.winner == Winner::first) != (verdict.to_move == Side::first);
    const std::string plain = game.move_text(*verdict.best);
    const std::string literary =
        analysis::literary_move(game, line, analysis::after(game, line, *verdict.best));
    document.line(fmt::format("{}: {}{}.", lost && !verdict.score ? "A stubborn move" : "Best move",
                              plain, literary == plain ? "" : " (" + literary + ")"));
  }
  document.paragraph(main_line_text(game, verdict));
  if (detail.results && !verdict.results.empty()) {
    document.blank_line().line("The result of each move, with perfect play:");
    add_results(document, game, std::array{&verdict}, detail.scores);
    document.blank_line();
    add_move_forecasts(document, game, verdict);
    if (!verdict.move_forecasts.empty()) document.blank_line();
  }
  add_bases(document, game, verdict);
  if (verdict.training > 0)
    document.line(fmt::format("Trained a guide for {} nodes' worth.", grouped(verdict.training)));
  return document.line(fmt::format("Searched {}.", cost_text(verdict.nodes, verdict.seconds)))
      .take();
}

}  // namespace

std::string write_verdict(const Game& game, const analysis::Verdict& verdict, Style style,
                          Detail detail) {
  std::string out;
  if (style.format == Format::json) {
    out = "{";
    put_json_fields(out, game, verdict, detail.results);
    return out + "}\n";
  }
  if (style.format == Format::svg || style.format == Format::html) {
    Figure figure = maps_figure(game, std::array{&verdict}, detail.scores);
    figure.imported = verdict.imported;
    return style.format == Format::svg ? picture(figure)
                                       : page(figure.title, figure.imported, html_of(figure));
  }
  if (style.format != Format::csv) return for_reading(game, verdict, style, detail);
  Cells names = column_names(detail.results, verdict.imported);
  Cells cells(names.size());
  fill_cells(cells, game, verdict, detail.results);
  if (verdict.imported) cells.back() = "true";
  if (!verdict.main_line.empty()) {
    names.emplace_back("main_line");
    cells.emplace_back();
    for (const Move move : verdict.main_line) cells.back() = game.append(cells.back(), move);
  }
  if (telling_bounds(game, verdict)) {
    names.insert(names.end(), kBoundsColumns.begin(), kBoundsColumns.end());
    cells.resize(names.size());
    fill_bounds(cells, game, verdict);
  }
  if (verdict.forecast || !verdict.move_forecasts.empty()) {
    const std::size_t first = names.size();
    add_forecast_columns(names, detail.results);
    cells.resize(names.size());
    fill_forecasts(std::span(cells).subspan(first), game, verdict);
  }
  put_header(out, style.format, names);
  put_row(out, style.format, cells);
  return out;
}

BatchWriter::BatchWriter(const Game& game, Format format, bool results, bool imports, bool trusting,
                         bool forecasts)
    : game_(game),
      format_(format),
      results_(results),
      imports_(imports && !trusting),
      trusting_(trusting),
      names_(column_names(results, imports_)),
      line_column_(names_.size()) {
  names_.insert(names_.end(), {"line", "error"});
  if (format == Format::csv) {
    if (trusting) names_.emplace_back("imported");
    names_.insert(names_.end(), kBoundsColumns.begin(), kBoundsColumns.end());
  }
  proven_columns_ = names_.size();
  if (forecasts) add_forecast_columns(names_, results);
  cells_.resize(names_.size());
}

void BatchWriter::put_header(std::string& out) const {
  if (format_ == Format::json) return;
  if (format_ != Format::csv) out += Document({format_}, trusting_).take();
  report::put_header(out, format_, shown(names_));
}

void BatchWriter::put_verdict(std::string& out, std::size_t line,
                              const analysis::Verdict& verdict) {
  if (format_ != Format::json) {
    fill_cells(cells_, game_, verdict, results_);
    if (imports_ && verdict.imported) cells_[line_column_ - 1] = "true";
    if (format_ == Format::csv)
      fill_bounds(std::span(cells_).first(proven_columns_), game_, verdict);
    if (cells_.size() > proven_columns_)
      fill_forecasts(std::span(cells_).subspan(proven_columns_), game_, verdict);
    put_cells(out, line);
    return;
  }
  out += '{';
  put_json_fields(out, game_, verdict, results_);
  if (trusting_ && !verdict.imported) out += R"(,"imported":true)";
  out += R"(,"line":)";
  put_number(out, static_cast<std::int64_t>(line));
  out += "}\n";
}

void BatchWriter::put_error(std::string& out, std::size_t line, std::string_view moves,
                            std::string_view error) {
  if (format_ != Format::json) {
    cells_[0] = game_.name();
    cells_[1] = moves;
    cells_[line_column_ + 1] = error;
    put_cells(out, line);
    return;
  }
  Json object{{"game", game_.name()}, {"moves", moves}, {"error", error}, {"line", line}};
  if (trusting_) object["imported"] = true;
  out += json_line(object);
}

void BatchWriter::put_cells(std::string& out, std::size_t line) {
  put_number(cells_[line_column_], static_cast<std::int64_t>(line));
  if (trusting_ && format_ == Format::csv) cells_[line_column_ + 2] = "true";
  if (format_ != Format::csv && cells_[1].empty()) cells_[1] = "-";
  put_row(out, format_, shown(cells_));
  for (std::string& cell : cells_) cell.clear();
}

/// Text starts with the moves, so that it reads back as a batch.
std::span<const std::string> BatchWriter::shown(const Cells& cells) const {
  return std::span(cells).subspan(format_ == Format::csv ? 0 : 1);
}

std::string write_strategy(const Game& game, const analysis::Strategy& strategy, Format format) {
  Sheet sheet{{"ply", "costly", "instant", "unknown"}};
  std::uint64_t positions = 0;
  for (const analysis::StrategyLayer& layer : strategy.layers) {
    sheet.rows.push_back(
        {static_cast<std::uint64_t>(layer.ply), layer.costly, layer.instant, layer.unknown});
    positions += layer.costly + layer.instant;
  }
  const analysis::Verdict& root = strategy.root;
  if (format == Format::csv) return write_csv(sheet, root.imported);
  if (format == Format::json) {
    Json object = json_of(game, root);
    object.update({{"positions", positions}, {"plies", json_of(sheet)}});
    return json_line(object);
  }
  const std::string summary = fmt::format(
      "{} The store has {} {} in {}. Every reply to a costly one is followed up, and the strategy "
      "ends where a search from nothing takes an instant.",
      result_in_words(game, root), strategy.complete() ? "the whole of" : "part of",
      root.winner == Winner::draw ? "each side's strategy" : "the winner's strategy",
      counted(positions, "position"));
  Document document({format}, root.imported);
  document.line(fmt::format("{}: searched {}.", heading(game, root.line),
                            cost_text(root.nodes, root.seconds)));
  if (sheet.rows.empty()) return document.paragraph(result_in_words(game, root)).take();
  return document.paragraph(summary).blank_line().table(sheet).take();
}

}  // namespace firstmove::report
