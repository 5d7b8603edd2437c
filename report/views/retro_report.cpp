#include "report/views/retro_report.h"

#include <fmt/core.h>

#include "report/formats/document.h"
#include "report/formats/json.h"
#include "report/formats/page.h"
#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

using retrograde::Counts;

Sheet sheet_of(const analysis::RetroSummary& report) {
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

std::string summary_of(const Game& game, const analysis::RetroSummary& report) {
  const Counts all = report.total();
  return fmt::format(
      "{} This position and those that can follow are {}: {} wins {}, {} wins {}, and {} are "
      "drawn. Their table takes {} bytes, or {:.2f} bits each.",
      result_in_words(game, report.root), grouped(all.positions()), the_side(game, Side::first),
      grouped(all.first), the_side(game, Side::second), grouped(all.second),
      all.draw == 0 ? "none" : grouped(all.draw), grouped(report.bytes),
      report.bits_per_position());
}

}  // namespace

std::string write_retro(const Game& game, const analysis::RetroSummary& report, Style style) {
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
