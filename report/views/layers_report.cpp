#include "report/views/layers_report.h"

#include <fmt/core.h>

#include "report/boards/picture.h"
#include "report/formats/document.h"
#include "report/formats/json.h"
#include "report/formats/page.h"
#include "report/formats/phrases.h"

namespace firstmove::report {

std::string write_layers(const Game& game, const analysis::LayersSummary& report, Style style) {
  Sheet sheet{{"mover", "other", "positions", "wins", "draws", "losses", "won"}};
  const retrograde::Counts all = report.total();
  for (const auto& [own, other, counts] : report.layers) {
    sheet.rows.push_back({static_cast<std::uint64_t>(own), static_cast<std::uint64_t>(other),
                          counts.positions(), counts.first, counts.draw, counts.second,
                          counts.won});
  }
  const std::string title = heading(game, report.root.line);
  const std::string summary = fmt::format(
      "{} The table has every position with these pieces or fewer, which are {} for each side to "
      "move. That side wins {} and loses {}, and {} are drawn. It takes {} bytes.",
      result_in_words(game, report.root), grouped(all.positions()), grouped(all.first),
      grouped(all.second), grouped(all.draw), grouped(report.bytes));
  const bool imported = report.root.imported;
  constexpr std::string_view kKey =
      "The positions by the pieces of the side to move and of the other, and by the result for the "
      "side to move. In those under 'won', a side has won already.";
  switch (style.format) {
    case Format::csv: return write_csv(sheet, imported);
    case Format::svg:
      return picture({title,
                      {{game.diagram(report.root.line.position).value_or(Diagram{})}},
                      {summary},
                      imported});
    case Format::html:
      return page(title, imported,
                  Document(style).paragraph(summary).paragraph(kKey).table(sheet).take());
    case Format::json: {
      Json object = json_of(game, report.root);
      // No position belongs to one ply, but scripts expect the list.
      object.update({{"positions", all.positions()},
                     {"bytes", report.bytes},
                     {"plies", Json::array()},
                     {"layers", json_of(sheet)}});
      return json_line(object);
    }
    default: break;
  }
  Document document(style, imported);
  document.line(fmt::format("{}: {}.", title, duration_text(report.root.seconds)));
  document.paragraph(summary).paragraph(main_line_text(game, report.root));
  return document.blank_line().paragraph(kKey).blank_line().table(sheet).take();
}

}  // namespace firstmove::report
