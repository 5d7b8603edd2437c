#include "analysis/strategy.h"

#include <fmt/core.h>

#include "cli/commands/commands.h"
#include "cli/frame/output.h"
#include "cli/frame/solving.h"
#include "report/formats/document.h"
#include "report/formats/json.h"
#include "report/formats/phrases.h"
#include "solver/core/error.h"
#include "solver/registry.h"

namespace firstmove::cli {
namespace {

std::string report_on(const Game& game, const analysis::Strategy& strategy, report::Format format) {
  using namespace analysis;
  using namespace report;
  Sheet sheet{{"ply", "costly", "instant", "unknown"}};
  std::uint64_t positions = 0;
  for (const StrategyLayer& layer : strategy.layers) {
    sheet.rows.push_back(
        {static_cast<std::uint64_t>(layer.ply), layer.costly, layer.instant, layer.unknown});
    positions += layer.costly + layer.instant;
  }
  const Verdict& root = strategy.root;
  if (format == Format::csv) return write_csv(sheet, root.imported);
  if (format == Format::json) {
    Json object = json_of(game, root);
    object.update({{"positions", positions}, {"plies", json_of(sheet)}});
    return json_line(object);
  }
  const std::string summary = fmt::format(
      "{} The store has {} {} in {}. Every reply to a costly one is followed up, and the strategy "
      "ends where a search from nothing takes an instant.",
      result_in_words(game, root), strategy.complete() ? "the whole of" : "part of",
      root.winner == Winner::draw ? "each side's strategy" : "the winner's strategy",
      counted(positions, "position"));
  Document document({format}, root.imported);
  document.line(fmt::format("{}: searched {}.", heading(game, root.line),
                            cost_text(root.nodes, root.seconds)));
  if (sheet.rows.empty()) return document.paragraph(result_in_words(game, root)).take();
  return document.paragraph(summary).blank_line().table(sheet).take();
}

}  // namespace

ExitCode strategy(const Options& options, jobs::WorkerPool& pool) {
  if (options.no_db)
    throw InputError("a strategy is kept in the store, so --no-db leaves nothing to do");
  const auto game = make_game(options.setup.game);
  const Line root = game->parse(options.moves, options.notation);
  Output output(options);

  Solving solving(*game, options, pool);
  analysis::Strategy result = solving.search_from(
      root, false, [&](Oracle& oracle) { return analysis::fill_strategy(*game, oracle, root); });
  result.root.nodes = solving.progress().nodes;
  result.root.seconds = solving.seconds();
  result.root.imported = options.trust_imports;

  solving.finish();
  output.write([&](report::Style style) { return report_on(*game, result, style.format); });
  if (result.complete()) return ExitCode::done;
  solving.explain_stop();
  return ExitCode::unknown;
}

}  // namespace firstmove::cli
