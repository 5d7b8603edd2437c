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
#include "cli/frame/stop_signal.h"
#include "database/database.h"
#include "report/formats/sheet.h"
#include "solver/registry.h"

namespace firstmove::cli {
namespace {

/// A tree asks about much more than its root, but most of that lies within the root's own proof.
constexpr double kTreeOverRoot = 4;

using Range = std::optional<storage::Range>;

std::vector<Position> wanted_of(const Game& game, const Position& position,
                                const Options& options) {
  return options.all_moves ? analysis::children_of(game, position) : std::vector{position};
}

std::vector<Position> rows_of(const Game& game, const Options& options, StopToken stop) {
  std::vector<Position> positions;
  BatchInput input(game, options.batch.value_or("-"), options.notation, options.input,
                   options.files.get());
  while (!input.ended() && !stop.requested()) {
    const std::optional<BatchItem> item = input.next(jobs::kPatience);
    if (item && !item->error)
      std::ranges::move(wanted_of(game, item->line.position, options), back_inserter(positions));
  }
  return positions;
}

/// Those that the command solves first, which is most of its work.
std::vector<Position> positions_of(const Game& game, const Options& options) {
  const Line root = game.parse(options.moves, options.notation);
  if (options.command != Command::table) return wanted_of(game, root.position, options);
  const analysis::Layers layers =
      analysis::list_positions(game, root, options.plies.value_or(1),
                               room_for_results(options) / analysis::kTableBytesPerPosition);
  std::vector<Position> positions;
  for (const auto& entry : layers.back()) positions.push_back(entry.position);
  return positions;
}

Range nodes_for(const Game& game, const Options& options, StopToken stop, jobs::WorkerPool& pool) {
  const bool is_tree = options.command == Command::joseki || options.command == Command::strategy;
  if (!is_tree && options.command != Command::solve && options.command != Command::table)
    return std::nullopt;
  const std::vector<Position> positions =
      options.batch ? rows_of(game, options, stop) : positions_of(game, options);
  if (pool.should_stop(stop)) return std::nullopt;
  pool.set_up(options.setup);
  database::Database known(game, options.no_db ? std::nullopt : std::optional(options.store()));
  Range range = known.guard([&] {
    jobs::Session session(game, known, pool, {.stop = stop});
    return options.batch ? session.estimate_unrelated(positions, options.precision)
                         : session.estimate(positions, options.precision);
  });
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
  shown.outs.clear();
  Output output(shown);
  report::Sheet sheet{
      {"command", "least_nodes", "most_nodes", "least_core_hours", "most_core_hours"}};
  std::string prose;
  bool all = true;
  for (const Options& command : commands) {
    const auto game = make_game(command.setup.game);
    const std::optional<storage::Range> range = nodes_for(*game, command, options.stop, pool);
    if (commands.size() > 1)
      prose += report::prose_line(command.command_line, output.style().format) + "  ";
    if (!range) {
      all = false;
      prose +=
          pool.should_stop(options.stop)
              ? fmt::format("No estimate: it was stopped {}.\n", cause_of(options.stop))
              : "No estimate: this is open-ended, far beyond what samples can show, or not made "
                "of searches.\n";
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
