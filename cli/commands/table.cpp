#include "cli/commands/commands.h"
#include "cli/frame/solving.h"
#include "report/views/table_output.h"

namespace firstmove::cli {
namespace {

struct Table final : SearchCommand {
  std::optional<int> plies;

  Table() : SearchCommand("table", "The result of every move, N plies deep", kFormatsWithPictures) {
    position.add(options);
    answer.add_exact(options);
    options.count("--plies", "N", "How far the table goes (default: 1)", plies, 1, kMostPlies);
    answer.add_main_line(options);
    add_search();
    guide.add_forecast(options);
    search.add_estimate(options);
    store.always_written = true;
  }

  [[nodiscard]] std::string own_words() const override {
    return plies ? " --plies " + std::to_string(*plies) : "";
  }

  [[nodiscard]] analysis::Layers layers_from(const Game& game, const Line& root) const {
    return analysis::list_positions(game, root, plies.value_or(1),
                                    room_for_results(search) / analysis::kTableBytesPerPosition);
  }

  [[nodiscard]] Workload workload(const Game& game, StopToken /*asker*/) const override {
    const analysis::Layers layers = layers_from(game, root_in(game));
    std::vector<Position> positions;
    for (const auto& entry : layers.back()) positions.push_back(entry.position);
    return positions;
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    const auto game = make_game(position.game);
    const Line root = root_in(*game);
    const Output output = open_output();

    const analysis::Layers layers = layers_from(*game, root);
    std::size_t bytes = 0;
    for (const auto& layer : layers) bytes += layer.size() * analysis::kTableBytesPerPosition;
    if (search.setup.memory != 0 && bytes > kFreeRoom) search.setup.memory -= bytes - kFreeRoom;

    Solving solving(*game, *this, pool);
    analysis::ResultTable table = solving.search_from(root, true, [&](Oracle& oracle) {
      analysis::ResultTable made = analysis::make_table(*game, oracle, layers, answer.precision);
      if (wants_main_line(*game, answer, output)) {
        analysis::add_main_line(*game, oracle, made.rows.front().verdict, answer.precision,
                                analysis::MoveChoice::first_in_order);
      }
      return made;
    });
    solving.stamp(table);
    if (guide.forecast) {
      std::vector<analysis::Verdict*> verdicts;
      verdicts.reserve(table.rows.size());
      for (analysis::TableRow& row : table.rows) verdicts.push_back(&row.verdict);
      solving.add_forecasts(verdicts);
    }
    return solving.conclude(output, table.complete(), [&](report::Style style) {
      return report::write_table(*game, table, style);
    });
  }
};

}  // namespace

std::unique_ptr<Command> table_command() { return std::make_unique<Table>(); }

}  // namespace firstmove::cli
