#include "report/views/certificate_report.h"

#include <fmt/core.h>

#include "report/formats/json.h"
#include "report/formats/phrases.h"
#include "report/formats/sheet.h"

namespace firstmove::report {

std::string write_certificate_report(const Game& game, std::span<const Statement> statements,
                                     const WrittenCertificate& written, Format format) {
  Sheet sheet{{"moves", "winner"}};
  for (const auto& [line, winner] : statements)
    sheet.rows.push_back({line.moves, std::string(name_of(winner))});
  if (format == Format::csv) return write_sheet(sheet, format);
  std::string out;
  if (format == Format::json) {
    out = R"({"game":)";
    put_json_string(out, game.name());
    out += R"(,"file":)";
    put_json_string(out, written.file);
    out += fmt::format(R"(,"statements":{},"bytes":{},"parts":{})", write_sheet(sheet, format),
                       written.bytes, written.parts);
    put_cost(out, written.nodes, written.seconds);
    return out + "}\n";
  }
  for (const auto& [line, winner] : statements) {
    const Side side = winner == Winner::first ? Side::first : Side::second;
    out += fmt::format("{}{}: {}.\n", format == Format::md ? "- " : "", heading(game, line),
                       winner == Winner::draw ? "a draw" : the_side(game, side) + " wins");
  }
  return out + fmt::format(
                   "\nThe certificate '{}' has {} in {}. `firstmove verify` checks it.\n"
                   "Searched {}.\n",
                   written.file, counted(written.bytes, "byte"), counted(written.parts, "part"),
                   cost_text(written.nodes, written.seconds));
}

}  // namespace firstmove::report
