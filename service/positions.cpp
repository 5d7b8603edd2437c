// The routes that answer for single positions, or for a list of them.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "input/text.h"
#include "service/appraisal.h"
#include "service/call.h"
#include "service/json.h"
#include "service/limits.h"
#include "service/routes.h"
#include "solver/error.h"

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
    throw Refusal(413, fmt::format("a batch may have at most {} positions",
                                   analysis::grouped(kLargestBatch)));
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

/// Where nothing is proven: the likeliest move, unless it is known to lose.
Move guess(const Game& game, const analysis::Verdict& verdict) {
  const Position& position = verdict.line.position;
  const Move likeliest = game.as_listed(position, game.stubborn_move(position));
  std::optional<Move> open;
  for (const analysis::MoveResult& result : verdict.results) {
    if (result.winner != Winner::unknown && result.winner != Winner::draw) continue;
    if (result.move == likeliest) return likeliest;
    if (!open || result.winner == Winner::draw) open = result.move;
  }
  return open.value_or(likeliest);
}

}  // namespace

std::string get_position(Call& call) {
  const Line line = call.line();
  const bool wide = call.game().wide(line.position);
  const Wanted wanted{.precision = call.precision(),
                      .results = call.flag("results").value_or(!wide),
                      .full_line = call.flag("full_line").value_or(false)};
  if (wide && wanted.results) call.count_as_long();
  std::string out = "{";
  put_fields(out, call.game(), appraise(call.inquiry(), line, wanted), wanted);
  out += '}';
  return out;
}

std::string get_move(Call& call) {
  const Game& game = call.game();
  const Line line = call.line();
  if (game.finished(line.position)) throw InputError("the game is over");
  Wanted wanted{.precision = Precision::exact, .results = false, .main_line = false};
  analysis::Verdict verdict = appraise(call.inquiry(), line, wanted).verdict;
  if (!verdict.best && !game.wide(line.position)) {
    wanted.results = true;
    verdict = appraise(call.inquiry(), line, wanted).verdict;
  }
  return fmt::format(R"({{"game":{},"moves":{},"winner":"{}","move":{},"proven":{}}})",
                     in_quotes(game.name()), in_quotes(line.moves), name_of(verdict.winner),
                     in_quotes(game.move_text(verdict.best ? *verdict.best : guess(game, verdict))),
                     verdict.best.has_value());
}

std::string get_scores(Call& call) {
  constexpr int kFullColumn = 100;
  const Game& game = call.game();
  const std::string_view moves = call.text("pos").value_or("");
  const Line line = call.parse(moves);
  const std::optional<Diagram> board = game.diagram(line.position);
  if (!board || board->grid != Diagram::Grid::columns || !game.traits().scores)
    throw InputError("/solve is for Connect Four; /api/position takes any game");
  if (game.finished(line.position) && game.limits(line.position).lo != kDraw)
    throw InputError("the game is over");

  const bool searches = call.inquiry().may_search();
  const Appraisal appraisal =
      appraise(call.inquiry(), line, {.precision = Precision::exact, .main_line = false});
  std::vector<int> scores(board->width, kFullColumn);
  for (const analysis::MoveResult& result : appraisal.verdict.results) {
    // This shape has no way to say "unknown".
    if (!result.score) {
      throw searches ? Refusal(503,
                               "the time ran out before every score was known; ask again, and "
                               "the search goes on")
                     : Refusal(404, "not every score is stored, and there may be no search");
    }
    scores.at(game.places(line.position, result.move).at(0).at(0) % board->width) =
        result.score->value();
  }
  return fmt::format(R"({{"pos":{},"score":{}}})", in_quotes(moves),
                     list_of(scores, [](int score) { return std::to_string(score); }));
}

std::string post_batch(Call& call) {
  const Game& game = call.game();
  const Wanted wanted{.precision = call.precision(),
                      .results = call.flag("results").value_or(false),
                      .main_line = false};
  Inquiry& inquiry = call.inquiry();
  std::vector<Item> items = items_of(call.body());
  std::vector<Position> positions;
  std::size_t results = 0;
  for (Item& item : items) {
    inquiry.check_time();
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
          413, fmt::format("a batch may list at most {} results", analysis::grouped(kMostResults)));
    }
  }
  // Asked together, they keep all the threads busy, and a hard one does not hold up the rest.
  if (inquiry.may_search()) inquiry.answer(positions, wanted.precision);

  bool complete = true;
  const std::string answers = list_of(items, [&](const Item& item) {
    std::string out = fmt::format(R"({{"line":{},)", item.number);
    if (item.line) {
      Appraisal appraisal = appraise(inquiry, *item.line, wanted);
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
                     complete, inquiry.nodes(), inquiry.seconds());
}

}  // namespace firstmove::service
