#include "report/views/certificate_report.h"

#include <fmt/core.h>

#include "report/formats/document.h"
#include "report/formats/json.h"
#include "report/formats/phrases.h"

namespace firstmove::report {

std::string write_certificate_report(const Game& game, std::span<const Statement> statements,
                                     const WrittenCertificate& written, Format format) {
  Sheet sheet{{"moves", "winner"}};
  for (const auto& [line, winner] : statements)
    sheet.rows.push_back({line.moves, std::string(name_of(winner))});
  if (format == Format::csv) return write_csv(sheet, written.imported);
  if (format == Format::json) {
    Json object{{"game", game.name()},
                {"file", written.file},
                {"statements", json_of(sheet)},
                {"bytes", written.bytes},
                {"parts", written.parts}};
    add_cost(object, written.nodes, written.seconds, written.imported);
    return json_line(object);
  }
  Document document({format}, written.imported);
  for (const auto& [line, winner] : statements) {
    const Side side = winner == Winner::first ? Side::first : Side::second;
    document.item(fmt::format("{}: {}.", heading(game, line),
                              winner == Winner::draw ? "a draw" : the_side(game, side) + " wins"));
  }
  document.blank_line().line(
      fmt::format("The certificate '{}' has {} in {}. 'firstmove verify' checks it.", written.file,
                  counted(written.bytes, "byte"), counted(written.parts, "part")));
  return document.line(fmt::format("Searched {}.", cost_text(written.nodes, written.seconds)))
      .take();
}

}  // namespace firstmove::report
