// The routes that answer for single positions.

#include "database/lookup.h"
#include "report/formats/json.h"
#include "service/api/appraisal.h"
#include "service/api/call.h"
#include "service/api/limits.h"
#include "service/api/routes.h"
#include "solver/core/error.h"

namespace firstmove::service {
namespace {

/// What is proven of the moves whose winner is not.
report::Json bounds_of_moves(const RequestOracle& oracle, const analysis::Verdict& verdict) {
  const Game& game = oracle.game();
  const Position& position = verdict.line.position;
  report::Json list = report::Json::array();
  for (const analysis::MoveResult& result : verdict.results) {
    if (result.winner != Winner::unknown) continue;
    const Fact child = database::look_up(game, oracle.database(), game.play(position, result.move));
    Interval bounds = across(turn_between(game, position, child.position), child.bounds);
    // No move scores more than its position, and the holding move attains the position's bound.
    bounds = intersect(bounds, {result.move == verdict.holding ? verdict.bounds.lo : kLowestScore,
                                verdict.bounds.hi});
    if (bounds.lo < kDraw && bounds.hi > kDraw) continue;
    list.push_back({{"move", game.move_text(result.move)},
                    {"lo", bounds.lo.value()},
                    {"hi", bounds.hi.value()}});
  }
  return list;
}

}  // namespace

std::string get_position(Call& call) {
  const Line line = call.line();
  const bool wide = call.game().wide(line.position);
  const Wanted wanted{.precision = call.precision(),
                      .results = call.flag("results").value_or(!wide),
                      .main_line = call.flag("main_line").value_or(true),
                      .full_line = call.flag("full_line").value_or(false),
                      .forecast = call.flag("forecast").value_or(false)};
  if (wide && wanted.results) call.count_as_long();
  const Appraisal appraisal = appraise(call.oracle(), line, wanted);
  std::string out = "{";
  put_fields(out, call.game(), appraisal, wanted);
  if (const report::Json bounds = bounds_of_moves(call.oracle(), appraisal.verdict);
      !bounds.empty())
    report::put_json_fields(out += ',', {{"move_bounds", bounds}});
  out += '}';
  return out;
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

  const bool searches = call.oracle().may_search();
  const Appraisal appraisal =
      appraise(call.oracle(), line, {.precision = Precision::exact, .main_line = false});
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
  report::Json answer{{"pos", moves}, {"score", scores}};
  if (appraisal.verdict.imported) answer["imported"] = true;
  return report::json_text(answer);
}

}  // namespace firstmove::service
