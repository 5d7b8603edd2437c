#include "service/api/routes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "input/text/text.h"
#include "report/formats/json.h"
#include "service/api/assets.h"
#include "service/api/call.h"
#include "service/api/outline_view.h"
#include "solver/core/error.h"

namespace firstmove::service {
namespace {

using report::Json;
using report::json_text;

std::string get_games(Call& call) {
  const GameCatalog& catalog = call.parts().catalog;
  std::vector<std::shared_ptr<const Game>> games = catalog.offered();
  for (const std::string& name : call.parts().runs.latest().games) {
    if (std::ranges::any_of(games, [&](const auto& game) { return game->name() == name; }))
      continue;
    try {
      games.push_back(catalog.game_named(name));
    } catch (const InputError&) {
      // A later release may have written it.
      continue;
    }
  }
  Json entries = Json::array();
  for (const auto& game : games)
    entries.push_back(
        {{"game", game->name()}, {"title", game->title()}, {"label", label_of(*game)}});
  return json_text({{"games", entries}, {"search_seconds", call.parts().settings.seconds}});
}

std::string get_status(Call& call) {
  const RunWatch::News news = call.parts().runs.latest();
  Json out{{"store", news.store}, {"searches", call.parts().searches.size()}};
  if (news.summary) {
    out["game"] = news.summary->last.run.game;
    out["last_run"] = json_of(*news.summary);
  }
  return json_text(out);
}

std::string get_outline(Call& call) {
  const std::optional<RunSummary> summary = call.parts().runs.latest().summary;
  if (!summary) return json_text(OutlineView{{}, {}}.json(true));
  const storage::Status& status = summary->last.status;
  Json out{{"game", summary->last.run.game}, {"state", summary->state}};
  out.update(OutlineView{status.outline, status.nodes_left}.json(true));
  return json_text(out);
}

Json reference(std::string_view kind, std::string_view name) {
  return {{"$ref", fmt::format("#/components/{}/{}", kind, name)}};
}

Json operation_of(const Route& route) {
  Json out{{"summary", route.summary}, {"parameters", Json::array()}};
  for (const std::string_view name : input::words_of(route.parameters))
    out["parameters"].push_back(reference("parameters", name));
  if (!route.body.empty()) out["requestBody"] = reference("requestBodies", route.body);
  Json& success = out["responses"]["200"];
  success["description"] = "The answer";
  success["content"]["application/json"]["schema"] = reference("schemas", route.schema);
  out["responses"]["default"] = reference("responses", "Refusal");
  return out;
}

std::string get_description(Call& /*call*/) {
  static const std::string kDescription = [] {
    Json out{{"openapi", "3.0.3"}, {"info", {{"title", "firstmove"}, {"version", "1"}}}};
    for (const Route& route : routes())
      out["paths"][std::string(route.path)][input::in_lower_case(route.method)] =
          operation_of(route);
    out["components"] = Json::parse(asset("components.json").value_or("{}"));
    return json_text(out);
  }();
  return kDescription;
}

using enum Route::Cost;

constexpr std::array kRoutes{
    Route{"GET", "/api/position", get_position, small,
          "game moves exact results main_line full_line forecast seconds", "", "Position",
          "A position's value, each move's, how they are known, and the main line"},
    Route{"GET", "/api/move", get_move, small, "game moves mistakes seed seconds", "", "Move",
          "The move that the solver would play"},
    Route{"GET", "/api/puzzle", get_puzzle, large, "game seed seconds", "", "Puzzle",
          "A position from random play in which just one move wins"},
    Route{"GET", "/solve", get_scores, small, "pos game seconds", "", "Scores",
          "The exact score of each column, as Connect Four clients expect it"},
    Route{"POST", "/api/batch", post_batch, large, "game exact results seconds", "Positions",
          "Batch", "Many positions"},
    Route{"GET", "/api/table", get_table, large, "game moves plies exact seconds", "", "Table",
          "Every move of every position, some plies on"},
    Route{"GET", "/api/joseki", get_joseki, large,
          "game moves plies defences side boards forecast seconds", "", "Joseki",
          "Every move that keeps the result, against chosen defences"},
    Route{"GET", "/api/explain", get_explanation, large, "game moves seconds", "", "Explanation",
          "Why a position has its value, in words and marks for the board"},
    Route{"GET", "/api/annotate", get_annotation, large, "game moves exact seconds", "",
          "Annotation", "The mistakes and only-moves of a game"},
    Route{"POST", "/api/annotate", post_annotation, large, "game number exact seconds", "Record",
          "Annotation", "The same for a record, with its names and comments"},
    Route{"POST", "/api/record", post_record, large, "game", "Record", "Records",
          "The games of a record, in plain notation"},
    Route{"POST", "/api/board", post_board, large, "game to_move", "Board", "Line",
          "The position of a board that is drawn in text"},
    Route{"GET", "/api/diagram", get_diagram, large, "game moves", "", "Diagram",
          "All that it takes to draw a position and to move in it"},
    Route{"GET", "/api/games", get_games, large, "", "", "Games",
          "The games that are offered, and those of the store"},
    Route{"GET", "/api/status", get_status, large, "", "", "Status",
          "How the store's last run is getting on"},
    Route{"GET", "/api/outline", get_outline, large, "", "", "Outline",
          "The proof that the store's last run expects, and how much of it is done"},
    Route{"GET", "/openapi.json", get_description, small, "", "", "Description",
          "This description"},
};

}  // namespace

std::span<const Route> routes() { return kRoutes; }

}  // namespace firstmove::service
