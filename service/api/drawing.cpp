#include "service/api/drawing.h"

#include <fmt/core.h>

#include <array>

#include "analysis/steps.h"
#include "service/api/call.h"
#include "service/api/json.h"
#include "service/api/routes.h"
#include "solver/board/board_geometry.h"
#include "solver/core/error.h"

namespace firstmove::service {
namespace {

std::string numbers(const Places& places) {
  return list_of(places, [](int place) { return std::to_string(place); });
}

std::string pairs(const std::vector<std::pair<int, int>>& each) {
  return list_of(each, [](const auto& pair) { return numbers({pair.first, pair.second}); });
}

std::string plan_json(const Diagram& diagram) {
  constexpr std::array kGrids{"hexagons", "points", "columns", "squares", "graph"};
  constexpr std::array kCells{"square", "hexagon", "disc"};
  const BoardGeometry geometry = geometry_of(diagram);
  const auto spot = [](const BoardGeometry::Spot& at) {
    return fmt::format(R"({{"x":{:.4f},"y":{:.4f},"name":{}}})", at.x, at.y, in_quotes(at.name));
  };
  const auto region = [](const BoardGeometry::Region& each) {
    return fmt::format(R"({{"side":"{}","places":{}}})", each.side ? name_of(*each.side) : "both",
                       numbers(each.places));
  };
  return fmt::format(
      R"({{"grid":"{}","cell":"{}","spots":{},"links":{},"regions":{},"captions":{},"fixtures":[{},{}]}})",
      kGrids.at(static_cast<std::size_t>(diagram.grid)),
      kCells.at(static_cast<std::size_t>(geometry.cell)), list_of(geometry.spots, spot),
      pairs(geometry.links), list_of(geometry.regions, region), list_of(geometry.captions, spot),
      list_of(geometry.fixtures[0], spot), list_of(geometry.fixtures[1], spot));
}

std::string traits_json(const Game& game) {
  const Traits traits = game.traits();
  return fmt::format(
      R"({{"sides":{},"aims":{},"scores":{},"draws":{},"swap_rule":{},"moves_pieces":{},)"
      R"("explains":{}}})",
      list_of(traits.sides, in_quotes), list_of(traits.aims, in_quotes), traits.scores,
      traits.draws, traits.swap_rule, traits.moves_pieces, game.explainer() != nullptr);
}

/// Each move with the length of the line that it ends, so that a client can take moves back.
std::string history_json(const Game& game, const std::vector<Line>& steps) {
  const Line* before = &steps.front();
  return list_of(std::span(steps).subspan(1), [&](const Line& step) {
    const Line& from = *std::exchange(before, &step);
    return fmt::format(R"({{"move":{},"side":"{}","length":{}}})",
                       in_quotes(analysis::plain_move(from, step)),
                       name_of(game.to_move(from.position)), step.moves.size());
  });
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

}  // namespace

std::string marks_of(const Diagram& diagram) {
  std::string stones;
  Places marked;
  for (const Diagram::Place& place : diagram.places) {
    if (place.marked) marked.push_back(static_cast<int>(stones.size()));
    const char stone = place.stone == Side::first ? 'x' : 'o';
    stones += place.stone ? stone : '.';
  }
  const auto label = [](const Diagram::Place& place) { return in_quotes(place.label); };
  return fmt::format(R"("stones":"{}","marked":{},"labels":{},"ties":{})", stones, numbers(marked),
                     list_of(diagram.places, label), pairs(diagram.ties));
}

std::string get_diagram(Call& call) {
  const Game& game = call.game();
  const Line line = call.line();
  const Position& position = line.position;
  const std::optional<Diagram> diagram = game.diagram(position);
  if (!diagram) throw InputError(fmt::format("{} has no board to draw", game.name()));
  const std::vector<Line> steps = analysis::steps_of(game, line);
  const bool finished = game.finished(position);

  std::string out = fmt::format(
      R"({{"game":{},"title":{},"traits":{},"plan":{},"moves":{},"start":{},"history":{},)"
      R"("to_move":"{}","finished":{},"out_of_reach":{},{},"last":{})",
      in_quotes(game.name()), in_quotes(game.title()), traits_json(game), plan_json(*diagram),
      in_quotes(line.moves), in_quotes(steps.front().moves), history_json(game, steps),
      name_of(game.to_move(position)), finished,
      !finished && (game.open_ended(position) || game.out_of_reach(position)), marks_of(*diagram),
      numbers(changed_by_last_move(game, steps, *diagram)));
  if (finished) {
    out += fmt::format(R"(,"winner":"{}")",
                       name_of(winner_of(game.limits(position), game.to_move(position))));
  }
  if (game.wide(position)) return out + '}';
  const auto legal = [&](Move move) {
    return fmt::format(R"({{"move":{},"places":{}}})", in_quotes(game.move_text(move)),
                       list_of(game.places(position, move), numbers));
  };
  return out + fmt::format(R"(,"legal":{}}})", list_of(game.legal_moves(position), legal));
}

}  // namespace firstmove::service
