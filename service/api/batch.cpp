// The route that answers for a list of positions.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "input/text/text.h"
#include "service/api/appraisal.h"
#include "service/api/call.h"
#include "service/api/json.h"
#include "service/api/limits.h"
#include "service/api/routes.h"
#include "solver/core/error.h"

namespace firstmove::service {
namespace {

/// One position of a batch.
struct Item {
  /// Its line or its place in the array, from 1.
  std::size_t number = 0;
  std::string text;
  std::optional<Line> line{};
  std::string error{};
};

void add_item(std::vector<Item>& items, std::size_t number, std::string_view text) {
  if (items.size() == kLargestBatch) {
    throw Refusal(
        413, fmt::format("a batch may have at most {} positions", report::grouped(kLargestBatch)));
  }
  items.push_back({number, std::string(text)});
}

std::vector<Item> items_of_array(const std::string& text) {
  using Json = nlohmann::json;
  using Event = Json::parse_event_t;
  std::vector<Item> items;
  const auto take = [&](int depth, Event event, const Json& value) {
    if (depth == 0 && (event == Event::array_start || event == Event::array_end)) return true;
    if (event != Event::value || !value.is_string())
      throw InputError("a batch in JSON is one array of strings, with nothing nested in it");
    add_item(items, items.size() + 1, value.get_ref<const std::string&>());
    return true;
  };
  if (Json::parse(text, take, false).is_discarded())
    throw InputError(fmt::format("the JSON cannot be read after {} positions", items.size()));
  return items;
}

std::vector<Item> items_of(std::string_view body) {
  const std::string text = input::decoded(body);
  if (const std::string_view start = input::trimmed(text);
      start.starts_with('[') || start.starts_with('{')) {
    return items_of_array(text);
  }
  std::vector<Item> items;
  for (std::size_t number = 0; const std::string_view line : input::split(text, '\n')) {
    ++number;
    if (input::trimmed(line).empty() || input::trimmed(line).starts_with('#')) continue;
    const std::string_view moves = input::trimmed(line.substr(0, line.find('\t')));
    if (!items.empty() || input::in_lower_case(moves) != "moves") add_item(items, number, moves);
  }
  return items;
}

}  // namespace

std::string post_batch(Call& call) {
  const Game& game = call.game();
  const Wanted wanted{.precision = call.precision(),
                      .results = call.flag("results").value_or(false),
                      .main_line = false};
  RequestOracle& oracle = call.oracle();
  std::vector<Item> items = items_of(call.body());
  std::vector<Position> positions;
  std::size_t results = 0;
  for (Item& item : items) {
    oracle.check_time();
    try {
      Line line = call.parse(item.text);
      if (wanted.results) results += game.legal_moves(line.position).size();
      if (!game.open_ended(line.position)) positions.push_back(line.position);
      item.line = std::move(line);
    } catch (const InputError& error) {
      item.error = error.what();
    }
    if (results > kMostResults) {
      throw Refusal(
          413, fmt::format("a batch may list at most {} results", report::grouped(kMostResults)));
    }
  }
  // Asked together, they keep all the threads busy, and a hard one does not hold up the rest.
  if (oracle.may_search()) oracle.answer(positions, wanted.precision);

  bool complete = true;
  const std::string answers = list_of(items, [&](const Item& item) {
    std::string out = fmt::format(R"({{"line":{},)", item.number);
    if (item.line) {
      Appraisal appraisal = appraise(oracle, *item.line, wanted);
      // The cost is the whole batch's.
      appraisal.verdict.nodes = 0;
      appraisal.verdict.seconds = 0;
      complete = complete && appraisal.complete;
      put_fields(out, game, appraisal, wanted);
    } else {
      out += fmt::format(R"("game":{},"moves":{},"error":{})", in_quotes(game.name()),
                         in_quotes(item.text), in_quotes(item.error));
    }
    return out + '}';
  });
  return fmt::format(R"({{"answers":{},"complete":{},"nodes":{},"seconds":{:.6f}}})", answers,
                     complete, oracle.nodes(), oracle.seconds());
}

}  // namespace firstmove::service
