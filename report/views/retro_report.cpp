#include "report/views/retro_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "report/formats/document.h"
#include "report/formats/json.h"
#include "report/formats/page.h"
#include "report/formats/phrases.h"
#include "solver/board/placement.h"

namespace firstmove::report {
namespace {

using retrograde::Counts;

Sheet sheet_of(const RetroReport& report) {
  Sheet sheet{{"ply", "positions", "first", "draw", "second", "won"}};
  for (const Counts& ply : report.plies) {
    sheet.rows.push_back({std::uint64_t{sheet.rows.size()}, ply.positions(), ply.first, ply.draw,
                          ply.second, ply.won});
  }
  return sheet;
}

/// Rounded where one share ends and the next begins, so that all bars are as long.
std::string bar_of(const Counts& ply) {
  constexpr std::uint64_t kLength = 20;
  const auto end = [&](std::uint64_t count) {
    return ((2 * kLength * count) + ply.positions()) / (2 * ply.positions());
  };
  std::string bar(end(ply.first), 'X');
  bar.resize(end(ply.first + ply.draw), '=');
  bar.resize(kLength, 'O');
  return bar;
}

std::string summary_of(const Game& game, const RetroReport& report) {
  const Counts all = report.total();
  return fmt::format(
      "{} This position and those that can follow are {}: {} wins {}, {} wins {}, and {} are "
      "drawn. "
      "Their table takes {} bytes, or {:.2f} bits each.",
      result_in_words(game, report.root), grouped(all.positions()), the_side(game, Side::first),
      grouped(all.first), the_side(game, Side::second), grouped(all.second),
      all.draw == 0 ? "none" : grouped(all.draw), grouped(report.bytes),
      8 * static_cast<double>(report.bytes) / static_cast<double>(all.positions()));
}

}  // namespace

Counts RetroReport::total() const {
  Counts all;
  for (const Counts& ply : plies) all += ply;
  return all;
}

std::vector<Counts> counts_by_ply(const Game& game, const Position& root,
                                  std::span<const Counts> layers) {
  const Placement rules = game.placement().value_or(Placement{});
  const auto stones = static_cast<int>(rules.below.size() + 1 - layers.size());
  const bool exchanged = game.to_move(game.fold(root).position) != game.to_move(root);
  std::vector<Counts> plies{{}};
  for (int layer = 0; Counts counts : layers) {
    const Side before = rules.mover(stones + layer - 1);
    const bool whole = layer == 0 || before != rules.mover(stones + layer) ||
                       std::cmp_equal(layer + 1, layers.size());
    if (!whole)
      counts = {counts.won, before == Side::first ? counts.won : 0, 0,
                before == Side::second ? counts.won : 0};
    if (exchanged) std::swap(counts.first, counts.second);
    plies.back() += counts;
    if (whole) plies.emplace_back();
    ++layer;
  }
  std::erase_if(plies, [](const Counts& ply) { return ply.positions() == 0; });
  return plies;
}

std::string write_retro(const Game& game, const RetroReport& report, Style style) {
  Sheet sheet = sheet_of(report);
  const std::string title = heading(game, report.root.line);
  const bool imported = report.root.imported;
  constexpr std::string_view kKey =
      "The positions by ply and by who wins. Those under 'won' are won already.";
  switch (style.format) {
    case Format::csv: return write_csv(sheet, imported);
    case Format::svg: return retro_plot(game, report, imported);
    case Format::html:
      return page(title, imported,
                  paragraph(summary_of(game, report), Format::html) +
                      retro_plot(game, report, false) +
                      Document(style).paragraph(kKey).table(sheet).take());
    case Format::json: {
      Json object = json_of(game, report.root);
      object.update({{"positions", report.total().positions()},
                     {"bytes", report.bytes},
                     {"plies", json_of(sheet)}});
      return json_line(object);
    }
    default: break;
  }
  sheet.names.emplace_back("X first, = draw, O second");
  for (std::size_t ply = 0; ply < report.plies.size(); ++ply)
    sheet.rows[ply].emplace_back(bar_of(report.plies[ply]));
  Document document(style, imported);
  document.line(fmt::format("{}: {}.", title, duration_text(report.root.seconds)));
  document.paragraph(summary_of(game, report)).paragraph(main_line_text(game, report.root));
  return document.blank_line().paragraph(kKey).blank_line().table(sheet).take();
}

}  // namespace firstmove::report
