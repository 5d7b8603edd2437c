#include "cli/commands/estimate.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "analysis/table.h"
#include "cli/frame/batch_input.h"
#include "cli/frame/output.h"
#include "cli/frame/solving.h"
#include "report/formats/sheet.h"
#include "solver/registry.h"
#include "storage/facts/memory_store.h"

namespace firstmove::cli {
namespace {

/// A tree asks about much more than its root, but most of that lies within the root's own proof.
constexpr double kTreeOverRoot = 4;

/// Those that the command solves first, which is most of its work.
std::vector<Position> positions_of(const Game& game, const Options& options) {
  std::vector<Position> positions;
  const auto add = [&](const Position& position) {
    const std::vector<Position> more =
        options.all_moves ? analysis::children_of(game, position) : std::vector{position};
    positions.insert(positions.end(), more.begin(), more.end());
  };
  if (options.batch) {
    for (const BatchItem& item :
         read_lines(game, *options.batch, options.notation, options.files.get())) {
      if (!item.error) add(item.line.position);
    }
    return positions;
  }
  const Line root = game.parse(options.moves, options.notation);
  if (options.command != Command::table) {
    add(root.position);
    return positions;
  }
  const analysis::Layers layers =
      analysis::list_positions(game, root, options.plies.value_or(1),
                               room_for_results(options) / analysis::kTableBytesPerPosition);
  for (const auto& entry : layers.back()) positions.push_back(entry.position);
  return positions;
}

std::optional<storage::Range> nodes_for(const Game& game, const Options& options,
                                        jobs::WorkerPool& pool) {
  const bool is_tree = options.command == Command::joseki || options.command == Command::strategy;
  if (!is_tree && options.command != Command::solve && options.command != Command::table)
    return std::nullopt;
  const std::vector<Position> positions = positions_of(game, options);
  pool.set_up(options.setup);
  std::unique_ptr<storage::FactStore> store = std::make_unique<storage::MemoryStore>();
  if (!options.no_db)
    store = std::make_unique<storage::DeferredStore>(options.store(), game.name());
  database::StoreWithTables known(game, *store);
  std::optional<storage::Range> range = jobs::Session(game, known, pool, {.stop = options.stop})
                                            .estimate(positions, options.precision);
  if (range && is_tree) range->most *= kTreeOverRoot;
  return range;
}

}  // namespace

ExitCode estimate(std::span<const Options> commands, const Options& options,
                  jobs::WorkerPool& pool) {
  constexpr double kHour = 3600;
  constexpr double kMostNodes = 1e19;
  // --out is for the command's own results, which an estimate must not replace.
  Options shown = options;
  shown.out.reset();
  Output output(shown);
  report::Sheet sheet{
      {"command", "least_nodes", "most_nodes", "least_core_hours", "most_core_hours"}};
  std::string prose;
  bool all = true;
  for (const Options& command : commands) {
    const auto game = make_game(command.setup.game);
    const std::optional<storage::Range> range = nodes_for(*game, command, pool);
    if (commands.size() > 1) prose += command.command_line + "\n  ";
    if (!range) {
      all = false;
      prose += "No estimate: this is open-ended, or is not made of searches that can be sampled.\n";
      continue;
    }
    const auto rate = static_cast<double>(game->work_per_second());
    const auto whole = [&](double nodes) {
      return static_cast<std::uint64_t>(std::min(nodes, kMostNodes));
    };
    sheet.rows.push_back({command.command_line, whole(range->least), whole(range->most),
                          range->least / rate / kHour, range->most / rate / kHour});
    prose += range->most == 0
                 ? "The store has the answer.\n"
                 : fmt::format("From {:.2g} to {:.2g} nodes: {} to {} on one core.\n", range->least,
                               range->most, report::duration_text(range->least / rate),
                               report::duration_text(range->most / rate));
  }
  output.is_prose() ? output.write(prose) : output.write(sheet);
  return all ? ExitCode::done : ExitCode::unknown;
}

}  // namespace firstmove::cli
