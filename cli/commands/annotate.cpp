#include <fmt/core.h>

#include <utility>
#include <vector>

#include "cli/commands/commands.h"
#include "cli/frame/output.h"
#include "cli/frame/position_input.h"
#include "cli/frame/solving.h"
#include "report/views/annotation_output.h"
#include "solver/core/error.h"
#include "solver/registry.h"

namespace firstmove::cli {

ExitCode annotate(Options options, jobs::WorkerPool& pool) {
  Output output(options);
  const auto [name, items] = games_given(options);
  if (options.moves.empty() && !options.board && name == options.setup.game) {
    throw InputError("annotate needs the moves of a game, or a file of games");
  }
  options.setup.game = name;
  const auto game = make_game(name);

  Solving solving(*game, options, pool);
  solving.warn_if_out_of_reach(game->start());
  bool complete = true;
  Work nodes = 0;
  double seconds = 0;
  bool first = true;
  bool bad = false;
  for (const BatchItem& item : items) {
    if (item.error) {
      if (item.number == 0) throw InputError(*item.error);
      remark(fmt::format("line {} is bad: {}", item.number, *item.error));
      bad = true;
      continue;
    }
    analysis::Annotation annotation =
        analysis::annotate(*game, solving.session(), item.line, options.precision);
    annotation.caption = item.caption;
    annotation.nodes = solving.session().progress().nodes - nodes;
    annotation.seconds = solving.seconds() - seconds;
    nodes += annotation.nodes;
    seconds += annotation.seconds;
    complete = complete && annotation.complete();
    solving.finish();
    output.write(report::write_annotation(*game, annotation, output.style(), item.number,
                                          std::exchange(first, false)));
  }
  if (!complete) solving.explain_stop();
  if (bad) return ExitCode::bad_input;
  return complete ? ExitCode::done : ExitCode::unknown;
}

}  // namespace firstmove::cli
