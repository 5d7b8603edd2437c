#include <fmt/core.h>

#include <filesystem>
#include <limits>

#include "analysis/tally.h"
#include "cli/commands/commands.h"
#include "cli/frame/batch_input.h"
#include "cli/frame/output.h"
#include "cli/frame/solving.h"
#include "report/views/joseki_output.h"
#include "solver/core/error.h"
#include "solver/registry.h"

namespace firstmove::cli {
namespace {

using analysis::Defences;

constexpr int kUsualPlies = 8;
/// With its share of the largest output.
constexpr std::size_t kBytesPerNode = 600;

analysis::JosekiOptions tree_options(const Game& game, const Line& root, const Options& options) {
  analysis::JosekiOptions plan{.plies = options.plies.value_or(kUsualPlies),
                               .side = options.side,
                               .room = room_for_results(options) / kBytesPerNode};
  const std::string& name = options.defences;
  if (name == "longest") plan.defences = Defences::longest;
  if (name == "all") plan.defences = Defences::all;
  if (name == "all" && analysis::is_boundless(game, root.position)) {
    throw InputError(
        "on so open a board there are too many defences for --defences all; list some in a file");
  }
  if (name == "best" || name == "longest" || name == "all") return plan;

  std::error_code error;
  if (name != "-" && !std::filesystem::exists(name, error)) {
    throw InputError(
        fmt::format("--defences takes best, longest, all or a file, and there is no '{}'", name));
  }
  plan.defences = Defences::listed;
  plan.plies = options.plies.value_or(std::numeric_limits<int>::max());
  for (BatchItem& item : read_lines(game, name, options.notation, options.files.get())) {
    if (item.error)
      throw InputError(fmt::format("'{}', line {}: {}", name, item.number, *item.error));
    plan.lines.push_back(std::move(item.line));
  }
  if (analysis::Repertoire(game, plan.lines).moves_from(root.position).empty()) {
    throw InputError(fmt::format(
        "no line of '{}' goes on from this position; each must be a game from the start", name));
  }
  return plan;
}

}  // namespace

ExitCode joseki(const Options& options, jobs::WorkerPool& pool) {
  const auto game = make_game(options.setup.game);
  const Line root = game->parse(options.moves, options.notation);
  Output output(options);
  const analysis::JosekiOptions plan = tree_options(*game, root, options);

  Solving solving(*game, options, pool);
  analysis::Joseki tree = solving.search_from(root, false, [&](Oracle& oracle) {
    return analysis::make_joseki(*game, oracle, root, plan);
  });
  tree.work = solving.progress().nodes;
  tree.seconds = solving.seconds();
  tree.imported = options.trust_imports;

  solving.finish();
  output.write([&](report::Style style) { return report::write_joseki(*game, tree, style); });
  if (tree.complete()) return ExitCode::done;
  solving.explain_stop();
  return ExitCode::unknown;
}

}  // namespace firstmove::cli
