// Appends verdicts as JSON. This is the hot path of a batch. In one file with the library's
// templates, the compiler would no longer inline its appends.
#include "report/formats/forecasts.h"
#include "report/formats/json.h"
#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

void put_outcome(std::string& out, Winner winner, std::optional<Score> score, Basis basis) {
  out += R"(,"winner":")";
  out += name_of(winner);
  out += '"';
  if (score) {
    out += R"(,"score":)";
    put_number(out, score->value());
  }
  if (basis != Basis::untold) out.append(R"(,"known_by":")").append(word_for(basis)) += '"';
}

void put_position(std::string& out, const Game& game, const analysis::Verdict& verdict) {
  out += R"("moves":)";
  put_json_string(out, verdict.line.moves);
  out += R"(,"to_move":")";
  out += name_of(verdict.to_move);
  out += '"';
  put_outcome(out, verdict.winner, verdict.score, verdict.basis);
  if (verdict.forecast) put_json_forecast(out, game, verdict.forecast);
}

void put_results(std::string& out, const Game& game, const analysis::Verdict& verdict) {
  out += R"(,"results":[)";
  for (const analysis::MoveResult& result : verdict.results) {
    if (&result != verdict.results.data()) out += ',';
    out += R"({"move":)";
    put_json_string(out, game.move_text(result.move));
    put_outcome(out, result.winner, result.score, result.basis);
    if (!verdict.move_forecasts.empty())
      put_json_forecast(out, game, verdict.move_forecasts[&result - verdict.results.data()]);
    out += '}';
  }
  out += ']';
}

void put_bounds(std::string& out, const Game& game, const analysis::Verdict& verdict) {
  const std::optional<Interval> bounds = telling_bounds(game, verdict);
  if (!bounds) return;
  put_number(out += R"(,"lo":)", bounds->lo.value());
  put_number(out += R"(,"hi":)", bounds->hi.value());
  if (verdict.holding) put_json_string(out += R"(,"holding":)", game.move_text(*verdict.holding));
}

void put_main_line(std::string& out, const Game& game, std::span<const Move> moves) {
  if (moves.empty()) return;
  out += R"(,"main_line":[)";
  for (const Move& move : moves) {
    if (&move != moves.data()) out += ',';
    put_json_string(out, game.move_text(move));
  }
  out += ']';
}

}  // namespace

void put_json_fields(std::string& out, const Game& game, const analysis::Verdict& verdict,
                     bool results) {
  put_json_string(out += R"("game":)", game.name());
  put_position(out += ',', game, verdict);
  if (verdict.best) put_json_string(out += R"(,"best":)", game.move_text(*verdict.best));
  put_bounds(out, game, verdict);
  put_main_line(out, game, verdict.main_line);
  if (results) put_results(out, game, verdict);
  if (verdict.imported) out += R"(,"imported":true)";
  put_number(out += R"(,"nodes":)", static_cast<std::int64_t>(verdict.nodes));
  if (verdict.training > 0)
    put_number(out += R"(,"training":)", static_cast<std::int64_t>(verdict.training));
  put_seconds(out += R"(,"seconds":)", verdict.seconds);
}

void put_json_row(std::string& out, const Game& game, const analysis::TableRow& row) {
  put_position(out += '{', game, row.verdict);
  if (row.image) out += R"(,"image":true)";
  put_results(out, game, row.verdict);
  out += '}';
}

}  // namespace firstmove::report
