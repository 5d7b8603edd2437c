// The routes that answer with boards, in the same terms for every game.

#include <fmt/core.h>

#include <array>

#include "analysis/steps.h"
#include "report/views/explanation_output.h"
#include "service/api/call.h"
#include "service/api/limits.h"
#include "service/api/routes.h"
#include "service/api/winning_line.h"
#include "solver/board/board_geometry.h"
#include "solver/core/error.h"

namespace firstmove::service {
namespace {

using report::Json;

Json spots_json(const std::vector<BoardGeometry::Spot>& spots) {
  Json list = Json::array();
  for (const auto& [x, y, name] : spots)
    list.push_back({{"x", report::rounded(x, 4)}, {"y", report::rounded(y, 4)}, {"name", name}});
  return list;
}

Json plan_json(const Diagram& diagram) {
  constexpr std::array kGrids{"hexagons", "points", "columns", "squares", "graph"};
  constexpr std::array kCells{"square", "hexagon", "disc"};
  const BoardGeometry geometry = geometry_of(diagram);
  Json regions = Json::array();
  for (const auto& [places, side] : geometry.regions)
    regions.push_back({{"side", side ? name_of(*side) : "both"}, {"places", places}});
  return {{"grid", kGrids.at(static_cast<std::size_t>(diagram.grid))},
          {"cell", kCells.at(static_cast<std::size_t>(geometry.cell))},
          {"spots", spots_json(geometry.spots)},
          {"links", geometry.links},
          {"regions", std::move(regions)},
          {"captions", spots_json(geometry.captions)},
          {"fixtures",
           Json::array({spots_json(geometry.fixtures[0]), spots_json(geometry.fixtures[1])})}};
}

Json traits_json(const Game& game) {
  const Traits traits = game.traits();
  return {{"sides", traits.sides},
          {"aims", traits.aims},
          {"scores", traits.scores},
          {"draws", traits.draws},
          {"swap_rule", traits.swap_rule},
          {"moves_pieces", traits.moves_pieces},
          {"explains", game.explainer() != nullptr}};
}

/// Each move with the length of the line that it ends, so that a client can take moves back.
Json history_json(const Game& game, const std::vector<Line>& steps) {
  Json history = Json::array();
  for (std::size_t step = 1; step < steps.size(); ++step) {
    const Line& from = steps[step - 1];
    history.push_back({{"move", analysis::plain_move(from, steps[step])},
                       {"side", name_of(game.to_move(from.position))},
                       {"length", steps[step].moves.size()}});
  }
  return history;
}

Places changed_by_last_move(const Game& game, const std::vector<Line>& steps, const Diagram& now) {
  Places changed;
  if (steps.size() < 2) return changed;
  const Diagram before = game.diagram(steps[steps.size() - 2].position).value_or(now);
  for (std::size_t place = 0; place < now.places.size(); ++place) {
    if (now.places[place].stone != before.places.at(place).stone)
      changed.push_back(static_cast<int>(place));
  }
  return changed;
}

/// For each score that the position may have: in how many plies the game then ends.
Json plies_left_json(const Game& game, const Position& position) {
  Json plies = Json::object();
  const Interval limits = game.limits(position);
  for (Score score = limits.lo; score <= limits.hi; score = score.above()) {
    if (const auto left = game.plies_left(position, score))
      plies[std::to_string(score.value())] = *left;
  }
  return plies;
}

Json marks_of(const Diagram& diagram) {
  Places marked;
  std::vector<std::string> labels;
  for (const Diagram::Place& place : diagram.places) {
    if (place.marked) marked.push_back(static_cast<int>(labels.size()));
    labels.push_back(place.label);
  }
  return {{"stones", stones_of(diagram)},
          {"marked", marked},
          {"labels", labels},
          {"ties", diagram.ties}};
}

Json panel_json(std::string_view caption, std::string_view key, const Diagram& diagram,
                const std::vector<std::string>& sentences) {
  Json panel{{"caption", caption}, {"key", key}};
  panel.update(marks_of(diagram));
  panel["sentences"] = sentences;
  return panel;
}

}  // namespace

std::string stones_of(const Diagram& diagram) {
  std::string stones;
  for (const Diagram::Place& place : diagram.places) {
    const char stone = place.stone == Side::first ? 'x' : 'o';
    stones += place.stone ? stone : '.';
  }
  return stones;
}

std::string get_explanation(Call& call) {
  const Game& game = call.game();
  const Line line = call.line();
  if (game.explainer() == nullptr)
    throw InputError(fmt::format("explain has no reasons for {}", game.title()));
  RequestOracle& oracle = call.oracle();
  if (!oracle.begin_search())
    throw Refusal(403, "a reason is found by search, and there may be no search");
  auto [verdict, reason] = analysis::explain(game, oracle, line, oracle.search_stop());
  const bool complete = verdict.known(Precision::value) && oracle.may_search();
  verdict.nodes = oracle.nodes();
  verdict.seconds = oracle.seconds();
  verdict.imported = oracle.database().trusting();

  Json out = report::explanation_json(game, verdict, reason);
  Json& panels = out["panels"];
  panels.push_back(panel_json("Now", reason.picture_key, reason.diagram, reason.sentences));
  for (const Explanation::Sequel& sequel : reason.sequels)
    panels.push_back(
        panel_json(sequel.caption, reason.picture_key, sequel.diagram, sequel.sentences));
  out["complete"] = complete;
  return report::json_text(out);
}

std::string get_diagram(Call& call) {
  const Game& game = call.game();
  const Line line = call.line();
  const Position& position = line.position;
  const std::optional<Diagram> diagram = game.diagram(position);
  if (!diagram) throw InputError(fmt::format("{} has no board to draw", game.name()));
  const std::vector<Line> steps = analysis::steps_of(game, line);
  const bool finished = game.finished(position);

  Json out{
      {"game", game.name()},
      {"title", game.title()},
      {"label", label_of(game)},
      {"traits", traits_json(game)},
      {"plan", plan_json(*diagram)},
      {"moves", line.moves},
      {"start", steps.front().moves},
      {"history", history_json(game, steps)},
      {"to_move", name_of(game.to_move(position))},
      {"finished", finished},
      {"out_of_reach", !finished && (game.open_ended(position) || game.out_of_reach(position))}};
  out.update(marks_of(*diagram));
  out["last"] = changed_by_last_move(game, steps, *diagram);
  if (finished) out["winner"] = name_of(winner_of(game.limits(position), game.to_move(position)));
  if (const auto rules = finished ? game.placement() : std::nullopt)
    out["winning_line"] = winning_line(*rules, *diagram);
  if (!finished) out["plies_left"] = plies_left_json(game, position);
  if (!game.wide(position)) {
    Json& legal = out["legal"] = Json::array();
    for (const Move move : game.legal_moves(position))
      legal.push_back({{"move", game.move_text(move)}, {"places", game.places(position, move)}});
  }
  return report::json_text(out);
}

}  // namespace firstmove::service
