// The routes that answer for single positions.

#include "report/formats/json.h"
#include "service/api/appraisal.h"
#include "service/api/call.h"
#include "service/api/limits.h"
#include "service/api/routes.h"
#include "solver/core/error.h"

namespace firstmove::service {
namespace {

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
  put_fields(out, call.game(), appraise(call.oracle(), line, wanted), wanted);
  out += '}';
  return out;
}

std::string get_move(Call& call) {
  const Game& game = call.game();
  const Line line = call.line();
  if (game.finished(line.position)) throw InputError("the game is over");
  Wanted wanted{.precision = Precision::exact, .results = false, .main_line = false};
  analysis::Verdict verdict = appraise(call.oracle(), line, wanted).verdict;
  if (!verdict.best && !game.wide(line.position)) {
    wanted.results = true;
    verdict = appraise(call.oracle(), line, wanted).verdict;
  }
  report::Json answer{{"game", game.name()},
                      {"moves", line.moves},
                      {"winner", name_of(verdict.winner)},
                      {"move", game.move_text(verdict.best ? *verdict.best : guess(game, verdict))},
                      {"proven", verdict.best && !verdict.imported}};
  if (verdict.basis != Basis::untold) answer["known_by"] = word_for(verdict.basis);
  if (verdict.imported) answer["imported"] = true;
  return report::json_text(answer);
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
