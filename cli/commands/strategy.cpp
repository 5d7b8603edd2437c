#include "analysis/strategy.h"

#include "cli/commands/commands.h"
#include "cli/frame/solving.h"
#include "report/views/verdict_output.h"

namespace firstmove::cli {
namespace {

struct Strategy final : SearchCommand {
  Strategy()
      : SearchCommand("strategy",
                      "Store a whole winning strategy, so that its moves take no time") {
    position.add(options);
    add_search();
    search.add_estimate(options);
    store.always_written = true;
    grows_tree = true;
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    if (store.no_db)
      throw InputError("a strategy is kept in the store, so --no-db leaves nothing to do");
    const auto game = make_game(position.game);
    const Line root = root_in(*game);
    const Output output = open_output();

    Solving solving(*game, *this, pool);
    analysis::Strategy result = solving.search_from(
        root, false, [&](Oracle& oracle) { return analysis::fill_strategy(*game, oracle, root); });
    solving.stamp(result.root);
    return solving.conclude(output, result.complete(), [&](report::Style style) {
      return report::write_strategy(*game, result, style.format);
    });
  }
};

}  // namespace

std::unique_ptr<Command> strategy_command() { return std::make_unique<Strategy>(); }

}  // namespace firstmove::cli
