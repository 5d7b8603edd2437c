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
#include "report/views/verdict_cells.h"

namespace firstmove::report {
namespace {

using Cells = std::vector<std::string>;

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
  if (detail.cost)
    document.line(fmt::format("Searched {}.", cost_text(verdict.nodes, verdict.seconds)));
  return document.take();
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
