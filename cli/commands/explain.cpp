#include <fmt/core.h>

#include <string>
#include <utility>

#include "cli/commands/commands.h"
#include "cli/frame/output.h"
#include "cli/frame/solving.h"
#include "cli/frame/stop_signal.h"
#include "input/text/text.h"
#include "io/input_file.h"
#include "report/views/explanation_output.h"
#include "solver/core/error.h"
#include "solver/registry.h"

namespace firstmove::cli {
namespace {

ExitCode check_pairing(const Game& game, const Line& line, const Options& options,
                       const Output& output) {
  const std::string path = options.pairing.value_or("");
  const std::string bytes = io::read_file(path, options.files.get(), kMebibyte);
  Explanation check;
  try {
    check = game.explainer()->check_pairing(line.position, input::decoded(bytes), options.stop);
  } catch (const InputError& error) {
    throw InputError(fmt::format("the pairing '{}': {}", path, error.what()));
  }
  output.write([&](report::Style style) { return report::write_check(game, line, check, style); });
  if (check.outcome == Explanation::Outcome::unknown) {
    if (options.stop.requested()) remark(fmt::format("stopped {}", cause_of(options.stop)));
    return ExitCode::unknown;
  }
  return check.outcome == Explanation::Outcome::holds ? ExitCode::done : ExitCode::check_failed;
}

}  // namespace

ExitCode explain(const Options& options, jobs::WorkerPool& pool) {
  const auto game = make_game(options.setup.game);
  if (game->explainer() == nullptr) {
    throw InputError(fmt::format(
        "explain has no reasons for {}; it knows only Connect Four and Hex", game->title()));
  }
  if (options.pairing && !game->explainer()->checks_pairings()) {
    throw InputError(
        fmt::format("--pairing is for Hex, and cannot check a strategy for {}", game->name()));
  }
  const Line line = game->parse(options.moves, options.notation);
  Output output(options);
  const StopToken stop = options.stop;
  if (options.pairing) return check_pairing(*game, line, options, output);

  Solving solving(*game, options, pool);
  analysis::Explained explained = solving.search_from(
      line, false, [&](Oracle& oracle) { return analysis::explain(*game, oracle, line, stop); });
  analysis::Verdict& verdict = explained.verdict;
  verdict.nodes = solving.progress().nodes;
  verdict.seconds = solving.seconds();
  verdict.imported = options.trust_imports;

  solving.finish();
  output.write([&](report::Style style) {
    return report::write_explanation(*game, verdict, explained.explanation, style);
  });
  if (verdict.known(Precision::value)) {
    if (stop.requested())
      remark("stopped early: the reason holds, but may be less tidy or less complete");
    return ExitCode::done;
  }
  solving.explain_stop();
  return ExitCode::unknown;
}

}  // namespace firstmove::cli
