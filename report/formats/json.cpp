#include "report/formats/json.h"

#include <fmt/core.h>

#include "report/formats/format.h"
#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

void put_outcome(std::string& out, Winner winner, std::optional<Score> score,
                 analysis::Basis basis) {
  out += R"(,"winner":")";
  out += name_of(winner);
  out += '"';
  if (score) {
    out += R"(,"score":)";
    put_number(out, score->value());
  }
  if (basis != analysis::Basis::untold)
    out.append(R"(,"known_by":")").append(analysis::word_for(basis)) += '"';
}

void put_position(std::string& out, const analysis::Verdict& verdict) {
  out += R"("moves":)";
  put_json_string(out, verdict.line.moves);
  out += R"(,"to_move":")";
  out += name_of(verdict.to_move);
  out += '"';
  put_outcome(out, verdict.winner, verdict.score, verdict.basis);
}

template <class List, class Put>
void put_objects(std::string& out, std::string_view name, const List& list, Put put) {
  out.append(",\"").append(name).append("\":[");
  for (const auto& item : list) {
    out += &item == list.data() ? "{" : ",{";
    put(item);
    out += '}';
  }
  out += ']';
}

void put_results(std::string& out, const Game& game, const analysis::Verdict& verdict) {
  put_objects(out, "results", verdict.results, [&](const analysis::MoveResult& result) {
    out += R"("move":)";
    put_json_string(out, game.move_text(result.move));
    put_outcome(out, result.winner, result.score, result.basis);
  });
}

void put_main_line(std::string& out, const Game& game, const analysis::Verdict& verdict) {
  if (!verdict.main_line.empty()) put_moves(out, game, "main_line", verdict.main_line);
}

}  // namespace

void put_moves(std::string& out, const Game& game, std::string_view name,
               std::span<const Move> moves) {
  out.append(",\"").append(name).append("\":[");
  for (const Move& move : moves) {
    if (&move != moves.data()) out += ',';
    put_json_string(out, game.move_text(move));
  }
  out += ']';
}

void put_cost(std::string& out, Work nodes, double seconds) {
  out += R"(,"nodes":)";
  put_number(out, static_cast<std::int64_t>(nodes));
  out += R"(,"seconds":)";
  put_seconds(out, seconds);
}

void put_imported(std::string& out, bool imported) {
  if (imported) out += R"(,"imported":true)";
}

void put_json_fields(std::string& out, const Game& game, const analysis::Verdict& verdict,
                     bool results) {
  out += R"("game":)";
  put_json_string(out, game.name());
  out += ',';
  put_position(out, verdict);
  if (verdict.best) {
    out += R"(,"best":)";
    put_json_string(out, game.move_text(*verdict.best));
  }
  if (const auto bounds = telling_bounds(game, verdict)) {
    out += fmt::format(R"(,"lo":{},"hi":{})", bounds->lo.value(), bounds->hi.value());
    if (verdict.holding) {
      out += R"(,"holding":)";
      put_json_string(out, game.move_text(*verdict.holding));
    }
  }
  put_main_line(out, game, verdict);
  if (results) put_results(out, game, verdict);
  put_imported(out, verdict.imported);
  put_cost(out, verdict.nodes, verdict.seconds);
}

std::string table_json(const Game& game, const analysis::ResultTable& table) {
  std::string out = R"({"game":)";
  put_json_string(out, game.name());
  put_objects(out, "rows", table.rows, [&](const analysis::TableRow& row) {
    put_position(out, row.verdict);
    if (row.image) out += R"(,"image":true)";
    put_results(out, game, row.verdict);
  });
  put_objects(out, "census", table.census, [&](const analysis::Census& census) {
    out += fmt::format(R"("ply":{},"positions":{},"first":{},"draw":{},"second":{},"unknown":{})",
                       census.ply, census.positions(), census.first, census.draw, census.second,
                       census.unknown);
  });
  put_main_line(out, game, table.rows.front().verdict);
  put_cost(out, table.nodes, table.seconds);
  put_imported(out, table.imported);
  return out + "}\n";
}

}  // namespace firstmove::report
