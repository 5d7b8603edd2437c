#include "analysis/table_output.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/solving.h"
#include "solver/registry.h"

namespace firstmove::cli {

ExitCode table(const Options& options, jobs::Transport& transport) {
  const auto game = make_game(options.setup.game);
  const Line root = game->parse(options.moves, options.notation);
  Output output(options);
  const analysis::Layers layers = analysis::list_positions(*game, root, options.plies);

  Solving solving(*game, options, transport);
  solving.warn_if_out_of_reach(root.position);
  analysis::Table table = analysis::make_table(*game, solving.session(), layers, options.precision);
  table.nodes = solving.session().progress().nodes;
  table.seconds = solving.seconds();

  solving.display().clear();
  output.write(analysis::write_table(*game, table, output.style()));
  if (table.complete()) return ExitCode::done;
  solving.explain_stop();
  return ExitCode::unknown;
}

}  // namespace firstmove::cli
