#include "cli/commands/commands.h"
#include "cli/frame/output.h"
#include "cli/frame/solving.h"
#include "report/views/table_output.h"
#include "solver/registry.h"

namespace firstmove::cli {

ExitCode table(Options options, jobs::WorkerPool& pool) {
  const auto game = make_game(options.setup.game);
  const Line root = game->parse(options.moves, options.notation);
  Output output(options);

  const analysis::Layers layers =
      analysis::list_positions(*game, root, options.plies.value_or(1),
                               room_for_results(options) / analysis::kTableBytesPerPosition);
  std::size_t bytes = 0;
  for (const auto& layer : layers) bytes += layer.size() * analysis::kTableBytesPerPosition;
  if (options.setup.memory != 0 && bytes > kFreeRoom) options.setup.memory -= bytes - kFreeRoom;

  Solving solving(*game, options, pool);
  analysis::ResultTable table = solving.search_from(root, true, [&](Oracle& oracle) {
    analysis::ResultTable made = analysis::make_table(*game, oracle, layers, options.precision);
    if (wants_main_line(*game, options, output))
      analysis::add_main_line(*game, oracle, made.rows.front().verdict, options.precision);
    return made;
  });
  table.nodes = solving.progress().nodes;
  table.seconds = solving.seconds();
  table.imported = options.trust_imports;

  solving.finish();
  output.write([&](report::Style style) { return report::write_table(*game, table, style); });
  if (table.complete()) return ExitCode::done;
  solving.explain_stop();
  return ExitCode::unknown;
}

}  // namespace firstmove::cli
