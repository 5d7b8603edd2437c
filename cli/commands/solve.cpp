#include "cli/commands/commands.h"
#include "cli/frame/output.h"
#include "cli/frame/solving.h"
#include "report/views/verdict_output.h"
#include "solver/registry.h"

namespace firstmove::cli {

ExitCode solve(const Options& options, jobs::WorkerPool& pool) {
  const auto game = make_game(options.setup.game);
  const Line line = game->parse(options.moves, options.notation);
  Output output(options, options.all_moves ? Pictures::allowed : Pictures::refused);

  Solving solving(*game, options, pool);
  solving.warn_if_out_of_reach(line.position, options.all_moves);
  jobs::Session& session = solving.session();
  analysis::Verdict verdict =
      options.all_moves
          ? analysis::judge_all_moves(*game, session, line, options.precision)
          : analysis::make_verdict(*game, line,
                                   analysis::ask(*game, session, line.position, options.precision));
  if (wants_main_line(*game, options, output)) {
    analysis::add_main_line(*game, session, verdict, options.precision);
  }
  verdict.nodes = session.progress().nodes;
  verdict.seconds = solving.seconds();

  solving.finish();
  output.write(report::write_verdict(
      *game, verdict, output.style(),
      {.results = options.all_moves, .scores = options.precision == Precision::exact}));
  if (verdict.all_known(options.precision)) return ExitCode::done;
  solving.explain_stop();
  return ExitCode::unknown;
}

}  // namespace firstmove::cli
