#include "report/summaries/retro_report.h"

#include <fmt/core.h>

#include "analysis/steps.h"
#include "report/boards/picture.h"
#include "report/formats/document.h"
#include "report/formats/json.h"
#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

using retrograde::Counts;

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

/// The parts of a report that differ between the two kinds of table.
struct Content {
  Sheet sheet;
  std::string summary;
  std::string_view key;
};

Content by_ply(const Game& game, const analysis::RetroSummary& report, const Counts& all,
               bool bars) {
  Sheet sheet{{"ply", "positions", "first", "draw", "second", "won"}};
  if (bars) sheet.names.emplace_back("X first, = draw, O second");
  for (const Counts& ply : report.counts) {
    sheet.rows.push_back({std::uint64_t{sheet.rows.size()}, ply.positions(), ply.first, ply.draw,
                          ply.second, ply.won});
    if (bars) sheet.rows.back().emplace_back(bar_of(ply));
  }
  return {
      sheet,
      fmt::format(
          "{} This position and those that can follow are {}: {} wins {}, {} wins {}, and {} are "
          "drawn. Their table takes {} bytes, or {:.2f} bits each.",
          result_in_words(game, report.root), grouped(all.positions()), the_side(game, Side::first),
          grouped(all.first), the_side(game, Side::second), grouped(all.second),
          all.draw == 0 ? "none" : grouped(all.draw), grouped(report.bytes),
          8 * static_cast<double>(report.bytes) / static_cast<double>(all.positions())),
      "The positions by ply and by who wins. Those under 'won' are won already."};
}

Content by_pieces(const Game& game, const analysis::RetroSummary& report, const Counts& all) {
  Sheet sheet{{"mover", "other", "positions", "wins", "draws", "losses", "won"}};
  for (const auto [own, other] : report.forces) {
    const Counts& layer = report.counts.at(sheet.rows.size());
    sheet.rows.push_back({static_cast<std::uint64_t>(own), static_cast<std::uint64_t>(other),
                          layer.positions(), layer.first, layer.draw, layer.second, layer.won});
  }
  return {
      sheet,
      fmt::format("{} The table has every position with these pieces or fewer, which are {} for "
                  "each side to "
                  "move. That side wins {} and loses {}, and {} are drawn. It takes {} bytes.",
                  result_in_words(game, report.root), grouped(all.positions()), grouped(all.first),
                  grouped(all.second), grouped(all.draw), grouped(report.bytes)),
      "The positions by the pieces of the side to move and of the other, and by the result for the "
      "side to move. In those under 'won', a side has won already."};
}

}  // namespace

std::string write_retro(const Game& game, const analysis::RetroSummary& report, Style style) {
  Counts all;
  for (const Counts& counts : report.counts) all += counts;
  const bool plies = report.forces.empty();
  const bool prose = style.format == Format::text || style.format == Format::md;
  const auto [sheet, summary, key] =
      plies ? by_ply(game, report, all, prose) : by_pieces(game, report, all);
  const std::string title = heading(game, report.root.line);
  const bool imported = report.root.imported;
  switch (style.format) {
    case Format::csv: return write_csv(sheet, imported);
    case Format::svg:
      if (plies) return retro_plot(game, report, imported);
      return picture(
          {title, {{analysis::board_of(game, report.root.line.position)}}, {summary}, imported});
    case Format::html:
      return page(title, imported,
                  paragraph(summary, Format::html) +
                      (plies ? retro_plot(game, report, false) : "") +
                      Document(style).paragraph(key).table(sheet).take());
    case Format::json: {
      Json object = json_of(game, report.root);
      // Where pieces move, no position belongs to one ply, but scripts expect the list.
      object.update(
          {{"positions", all.positions()}, {"bytes", report.bytes}, {"plies", Json::array()}});
      object[plies ? "plies" : "layers"] = json_of(sheet);
      for (int number = 0; const retrograde::RankUse& rank : report.ranks) {
        object["ranks"].push_back({{"rank", number++},
                                   {"sees_store", rank.sees_store},
                                   {"bytes_sent", rank.bytes_sent},
                                   {"bytes_received", rank.bytes_received},
                                   {"bytes_sent_to_store", rank.bytes_sent_to_store},
                                   {"peak_bytes_held", rank.peak_bytes_held},
                                   {"peak_memory", rank.peak_memory},
                                   {"cpu_seconds", rank.cpu_seconds}});
      }
      return json_line(object);
    }
    default: break;
  }
  Document document(style, imported);
  document.line(fmt::format("{}: {}.", title, duration_text(report.root.seconds)));
  document.paragraph(summary).paragraph(main_line_text(game, report.root));
  return document.blank_line().paragraph(key).blank_line().table(sheet).take();
}

}  // namespace firstmove::report
