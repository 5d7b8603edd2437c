#include "cli/commands/commands.h"
#include "cli/frame/output.h"
#include "cli/frame/solving.h"
#include "report/views/verdict_output.h"
#include "solver/registry.h"

namespace firstmove::cli {

ExitCode solve(const Options& options, jobs::WorkerPool& pool) {
  const auto game = make_game(options.setup.game);
  const Line line = game->parse(options.moves, options.notation);
  const Output output(options, options.all_moves ? Pictures::allowed : Pictures::refused);

  Solving solving(*game, options, pool);
  analysis::Verdict verdict = solving.search_from(line, options.all_moves, [&](Oracle& oracle) {
    analysis::Verdict found =
        options.all_moves
            ? analysis::judge_all_moves(*game, oracle, line, options.precision)
            : analysis::make_verdict(
                  *game, line, analysis::ask(*game, oracle, line.position, options.precision));
    if (wants_main_line(*game, options, output))
      analysis::add_main_line(*game, oracle, found, options.precision);
    return found;
  });
  verdict.nodes = solving.progress().nodes;
  verdict.seconds = solving.seconds();
  verdict.imported = options.trust_imports;

  solving.finish();
  output.write([&](report::Style style) {
    return report::write_verdict(
        *game, verdict, style,
        {.results = options.all_moves, .scores = options.precision == Precision::exact});
  });
  if (verdict.all_known(options.precision)) return ExitCode::done;
  solving.explain_stop();
  return ExitCode::unknown;
}

}  // namespace firstmove::cli
