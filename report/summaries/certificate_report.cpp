#include "report/summaries/certificate_report.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/formats/document.h"
#include "report/formats/json.h"
#include "report/formats/phrases.h"

namespace firstmove::report {

Sheet sheet_of(std::span<const Statement> statements) {
  const bool scores =
      std::ranges::any_of(statements, [](const auto& each) { return each.score.has_value(); });
  Sheet sheet{{"moves", "winner"}};
  if (scores) sheet.names.emplace_back("score");
  for (const auto& [line, winner, score] : statements) {
    sheet.rows.push_back({line.moves, std::string(name_of(winner))});
    if (scores) sheet.rows.back().emplace_back(score ? std::to_string(score->value()) : "");
  }
  return sheet;
}

Json json_of(std::span<const Statement> statements) {
  Json list = Json::array();
  for (const auto& [line, winner, score] : statements) {
    list.push_back({{"moves", line.moves}, {"winner", name_of(winner)}});
    if (score) list.back()["score"] = score->value();
  }
  return list;
}

std::string write_certificate_report(const Game& game, std::span<const Statement> statements,
                                     const WrittenCertificate& written, Format format) {
  if (format == Format::csv) return write_csv(sheet_of(statements), written.imported);
  if (format == Format::json) {
    Json object{{"game", game.name()},
                {"file", written.file},
                {"statements", json_of(statements)},
                {"bytes", written.bytes},
                {"parts", written.parts}};
    add_cost(object, written.nodes, written.seconds, written.imported);
    return json_line(object);
  }
  Document document({format}, written.imported);
  for (const auto& [line, winner, score] : statements) {
    const Side side = winner == Winner::first ? Side::first : Side::second;
    document.item(fmt::format("{}: {}{}.", heading(game, line),
                              winner == Winner::draw ? "a draw" : the_side(game, side) + " wins",
                              score ? ", with the score " + score_text(*score) : ""));
  }
  document.blank_line().line(
      fmt::format("The certificate '{}' has {} in {}. 'firstmove verify' checks it.", written.file,
                  counted(written.bytes, "byte"), counted(written.parts, "part")));
  return document.line(fmt::format("Searched {}.", cost_text(written.nodes, written.seconds)))
      .take();
}

}  // namespace firstmove::report
