#include "report/formats/json.h"

#include <cmath>

#include "report/formats/forecasts.h"
#include "report/formats/format.h"

namespace firstmove::report {

std::string json_text(const Json& value) {
  const auto dump = [&](bool ascii) {
    return value.dump(-1, ' ', ascii, Json::error_handler_t::replace);
  };
  const std::string text = dump(false);
  // JSON may hold DEL and the C1 controls as they are, but a terminal would act on them.
  return text.find('\x7F') == std::string::npos && text.find('\xC2') == std::string::npos
             ? text
             : dump(true);
}

std::string json_line(const Json& value) { return json_text(value) + '\n'; }

void put_json_fields(std::string& out, const Json& object) {
  const std::string text = json_text(object);
  out.append(text, 1, text.size() - 2);
}

Json json_of(const Game& game, const analysis::Verdict& verdict) {
  std::string text = "{";
  put_json_fields(text, game, verdict, false);
  return Json::parse(text + '}');
}

Json json_of(const Game& game, std::span<const Move> moves) {
  Json names = Json::array();
  for (const Move move : moves) names.push_back(game.move_text(move));
  return names;
}

Json json_of(const Game& game, const Forecast& forecast) {
  std::string text = R"({"":0)";
  put_json_forecast(text, game, forecast);
  return Json::parse(text + '}').at("forecast");
}

Json json_of(const Sheet& sheet) {
  Json rows = Json::array();
  for (const auto& cells : sheet.rows) {
    Json& row = rows.emplace_back();
    for (std::size_t column = 0; const Sheet::Cell& cell : cells) {
      Json& value = row[sheet.names.at(column++)];
      std::visit([&](const auto& content) { value = content; }, cell);
      if (value.is_number_float()) value = rounded(value, 3);
    }
  }
  return rows;
}

void add_cost(Json& object, Work nodes, double seconds, bool imported) {
  object["nodes"] = nodes;
  object["seconds"] = rounded(seconds, 6);
  if (imported) object["imported"] = true;
}

double rounded(double value, int decimals) {
  const double scale = std::pow(10, decimals);
  return std::round(value * scale) / scale;
}

std::string table_json(const Game& game, const analysis::ResultTable& table, const Json& more) {
  std::string out = R"({"game":)";
  put_json_string(out, game.name());
  out += R"(,"rows":[)";
  for (const analysis::TableRow& row : table.rows) {
    if (&row != table.rows.data()) out += ',';
    put_json_row(out, game, row);
  }
  Json rest{{"census", Json::array()}};
  for (const analysis::Census& census : table.census) {
    rest["census"].push_back({{"ply", census.ply},
                              {"positions", census.positions()},
                              {"first", census.first},
                              {"draw", census.draw},
                              {"second", census.second},
                              {"unknown", census.unknown}});
  }
  const std::vector<Move>& main_line = table.rows.front().verdict.main_line;
  if (!main_line.empty()) rest["main_line"] = json_of(game, main_line);
  add_cost(rest, table.nodes, table.seconds, table.imported);
  rest.update(more);
  put_json_fields(out += "],", rest);
  out += '}';
  return out;
}

}  // namespace firstmove::report
