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
    std::string out = R"({"game":)";
    put_json_string(out, game.name());
    out += R"(,"file":)";
    put_json_string(out, written.file);
    out += fmt::format(R"(,"statements":{},"bytes":{},"parts":{})", write_sheet(sheet, format),
                       written.bytes, written.parts);
    put_cost(out, written.nodes, written.seconds);
    put_imported(out, written.imported);
    return out + "}\n";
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
