// The routes that do what a command does, and answer in its JSON.
#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "analysis/steps.h"
#include "input/records/board.h"
#include "input/records/record.h"
#include "report/formats/json.h"
#include "report/views/annotation_output.h"
#include "report/views/joseki_output.h"
#include "service/api/call.h"
#include "service/api/limits.h"
#include "service/api/routes.h"
#include "solver/core/error.h"

namespace firstmove::service {
namespace {

using report::Json;
using report::json_text;

constexpr int kMostPlies = 100;

/// The commands' own sentences for this speak of --memory.
template <class Make>
auto within_room(const Make& make) {
  try {
    return make();
  } catch (const InputError&) {
    throw Refusal(413, fmt::format("that has more than {} positions; ask for fewer plies",
                                   report::grouped(kMostPositions)));
  }
}

analysis::Defences defences_of(const Call& call) {
  const std::string_view name = call.text("defences").value_or("best");
  if (name == "best") return analysis::Defences::best;
  if (name == "longest") return analysis::Defences::longest;
  if (name == "all") return analysis::Defences::all;
  throw InputError("'defences' must be best, longest or all");
}

std::string annotation_json(Call& call, const Line& line, analysis::Caption caption) {
  RequestOracle& oracle = call.oracle();
  analysis::Annotation annotation = analysis::annotate(call.game(), oracle, line, call.precision());
  annotation.caption = std::move(caption);
  annotation.nodes = oracle.nodes();
  annotation.seconds = oracle.seconds();
  annotation.imported = oracle.database().trusting();
  Json out = report::annotation_json(call.game(), annotation);
  out["complete"] = annotation.complete();
  return json_text(out);
}

/// A record names its own game. The parameter is for one that cannot, such as a list of moves.
std::vector<input::Record> records_of(Call& call) {
  const Game* const game = call.text("game") ? &call.game() : nullptr;
  const auto good = [](const input::Record& record) { return record.error.empty(); };
  const bool names_game = input::is_record(call.body());
  auto records = input::read_each_record(call.body(), names_game ? nullptr : game);
  if (names_game && game != nullptr && std::ranges::none_of(records, good)) {
    auto others = input::read_each_record(call.body(), game);
    if (std::ranges::any_of(others, good)) records = std::move(others);
  }
  check_size(records.size(), kLargestBatch, "a record may have at most {} games");
  return records;
}

}  // namespace

std::string get_table(Call& call) {
  const Game& game = call.game();
  const Line line = call.line();
  const int plies = call.number("plies", 1, kMostPlies).value_or(1);
  const Precision precision = call.precision();
  const analysis::Layers layers =
      within_room([&] { return analysis::list_positions(game, line, plies, kMostPositions); });
  analysis::ResultTable table = analysis::make_table(game, call.oracle(), layers, precision);
  table.nodes = call.oracle().nodes();
  table.seconds = call.oracle().seconds();
  table.imported = call.oracle().database().trusting();
  return report::table_json(game, table, {{"complete", table.complete()}});
}

std::string get_joseki(Call& call) {
  constexpr int kUsualPlies = 4;
  const Game& game = call.game();
  const Line line = call.line();
  analysis::JosekiOptions options{
      .plies = call.number("plies", 1, kMostPlies).value_or(kUsualPlies),
      .defences = defences_of(call),
      .side = call.side("side"),
      .room = kMostPositions};
  RequestOracle& oracle = call.oracle();
  if (call.flag("forecast").value_or(false)) {
    oracle.train_for_forecasts();
    options.forecast = std::bind_front(&RequestOracle::add_forecasts, &oracle);
  }
  analysis::Joseki tree = within_room([&] { return make_joseki(game, oracle, line, options); });
  tree.work = oracle.nodes();
  tree.seconds = oracle.seconds();
  tree.imported = oracle.database().trusting();
  // A partial list of winning moves may have grown with more time.
  Json more{{"complete", tree.complete() && !(tree.partial() && oracle.ran_out())}};
  if (call.flag("boards").value_or(false)) {
    Json& boards = more["boards"];
    for (const analysis::JosekiNode& node : tree.nodes)
      boards.push_back({node.line.moves, stones_of(analysis::board_of(game, node.line.position))});
  }
  return report::joseki_json(game, tree, more);
}

std::string get_annotation(Call& call) { return annotation_json(call, call.line(), {}); }

std::string post_annotation(Call& call) {
  std::vector<input::Record> records = records_of(call);
  input::Record& record =
      records[call.number("number", 1, static_cast<int>(records.size())).value_or(1) - 1];
  if (!record.error.empty())
    throw InputError(fmt::format("line {}: {}", record.line, record.error));
  call.choose_game(record.game);
  return annotation_json(
      call, call.parse(record.moves),
      {std::move(record.players), std::move(record.result), std::move(record.comments)});
}

std::string post_record(Call& call) {
  Json entries;
  for (const input::Record& record : records_of(call)) {
    if (!record.error.empty()) {
      entries.push_back({{"line", record.line}, {"error", record.error}});
      continue;
    }
    entries.push_back({{"line", record.line},
                       {"game", record.game},
                       {"moves", record.moves},
                       {"first_player", record.players[0]},
                       {"second_player", record.players[1]},
                       {"result", record.result}});
  }
  return json_text({{"records", std::move(entries)}});
}

std::string post_board(Call& call) {
  const std::optional<Line> line =
      input::read_board(call.game(), call.body(), call.side("to_move"));
  if (!line) throw InputError("the stones do not tell whose turn it is; give 'to_move'");
  return json_text({{"game", call.game().name()}, {"moves", line->moves}});
}

}  // namespace firstmove::service
