// The route that answers for a list of positions.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "input/tabular/position_reader.h"
#include "input/text/text.h"
#include "report/formats/json.h"
#include "service/api/appraisal.h"
#include "service/api/call.h"
#include "service/api/limits.h"
#include "service/api/routes.h"
#include "solver/core/error.h"

namespace firstmove::service {
namespace {

using input::PositionRow;

void add_row(std::vector<PositionRow>& rows, PositionRow row) {
  check_size(rows.size() + 1, kLargestBatch, "a batch may have at most {} positions");
  rows.push_back(std::move(row));
}

/// The rows are numbered by their places in the array, from 1.
std::vector<PositionRow> rows_of_array(Call& call, const std::string& text) {
  using Json = nlohmann::json;
  using Event = Json::parse_event_t;
  std::vector<PositionRow> rows;
  const auto take = [&](int depth, Event event, const Json& value) {
    if (depth == 0 && (event == Event::array_start || event == Event::array_end)) return true;
    if (event != Event::value || !value.is_string())
      throw InputError("a batch in JSON is one array of strings, with nothing nested in it");
    call.oracle().check_time();
    PositionRow row{rows.size() + 1, {{}, value.get<std::string>()}};
    try {
      row.line = call.parse(row.line.moves);
    } catch (const InputError& error) {
      row.error = error.what();
    }
    add_row(rows, std::move(row));
    return true;
  };
  if (Json::parse(text, take, false).is_discarded())
    throw InputError(fmt::format("the JSON cannot be read after {} positions", rows.size()));
  return rows;
}

/// `warning` gets what the reader has to say of the whole body.
std::vector<PositionRow> rows_of_body(Call& call, std::optional<std::string>& warning) {
  std::string text = input::decoded(call.body(), input::declared_charset(call.body()));
  // A game of Lines of Action begins with a tag in brackets, such as [Event "?"].
  if (const std::string_view start = input::trimmed(text);
      start.starts_with('[') && (start.size() == 1 || start[1] < 'A' || start[1] > 'Z'))
    return rows_of_array(call, text);
  input::LineReader lines(std::move(text));
  input::PositionReader reader(call.game(), lines);
  std::vector<PositionRow> rows;
  while (!reader.ended()) {
    call.oracle().check_time();
    if (auto row = reader.next({})) add_row(rows, *std::move(row));
  }
  warning = reader.warning();
  return rows;
}

}  // namespace

std::string post_batch(Call& call) {
  const Game& game = call.game();
  const Wanted wanted{.precision = call.precision(),
                      .results = call.flag("results").value_or(false),
                      .main_line = false};
  RequestOracle& oracle = call.oracle();
  std::optional<std::string> warning;
  const std::vector<PositionRow> rows = rows_of_body(call, warning);
  std::vector<Position> positions;
  std::size_t results = 0;
  for (const PositionRow& row : rows) {
    if (row.error) continue;
    oracle.check_time();
    if (wanted.results) results += game.legal_moves(row.line.position).size();
    if (!game.open_ended(row.line.position)) positions.push_back(row.line.position);
    check_size(results, kMostResults, "a batch may list at most {} results");
  }
  // Asked together, they keep all the threads busy, and a hard one does not hold up the rest.
  if (oracle.may_search()) oracle.answer(positions, wanted.precision);

  bool complete = true;
  std::string out = R"({"answers":[)";
  for (const PositionRow& row : rows) {
    out += fmt::format(R"({}{{"line":{},)", &row == rows.data() ? "" : ",", row.number);
    if (row.error) {
      report::put_json_fields(
          out, {{"game", game.name()}, {"moves", row.line.moves}, {"error", *row.error}});
    } else {
      Appraisal appraisal = appraise(oracle, row.line, wanted);
      // The cost is the whole batch's.
      appraisal.verdict.nodes = 0;
      appraisal.verdict.seconds = 0;
      complete = complete && appraisal.complete;
      put_fields(out, game, appraisal, wanted);
    }
    out += '}';
  }
  report::Json rest{{"complete", complete}};
  report::add_cost(rest, oracle.nodes(), oracle.seconds(), false);
  if (warning) rest["warning"] = *warning;
  report::put_json_fields(out += "],", rest);
  return out + '}';
}

}  // namespace firstmove::service
