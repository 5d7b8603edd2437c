#include "jobs/retrograde/retro.h"

#include <fmt/core.h>

#include <filesystem>
#include <functional>
#include <utility>

#include "cli/commands/commands.h"
#include "cli/frame/build_id.h"
#include "cli/frame/output.h"
#include "cli/frame/progress_display.h"
#include "cli/frame/reporter.h"
#include "cli/frame/stop_signal.h"
#include "database/database.h"
#include "database/layered_reader.h"
#include "database/lookup.h"
#include "database/stored_game.h"
#include "jobs/cluster/resource_limits.h"
#include "jobs/retrograde/layered_table.h"
#include "report/views/layers_report.h"
#include "report/views/retro_report.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "storage/admin/statistics.h"
#include "storage/facts/disk_store.h"

namespace firstmove::cli {
namespace {

namespace fs = std::filesystem;
using report::size_text;

double free_bytes(fs::path folder) {
  for (folder = fs::absolute(folder); !fs::exists(folder);) folder = folder.parent_path();
  return static_cast<double>(fs::space(folder).available);
}

std::vector<storage::TableEntry> tables_of(const Game& game, const Options& options) {
  if (!storage::holds_store(options.store())) return {};
  return storage::DiskStore(options.store(), game.name()).tables();
}

/// The table that the command means: one that was begun before, or else one of no run.
storage::TableEntry table_for(const Game& game, const Position& root, const Options& options) {
  // Where pieces move, a table always has distances, and its root stands only for their number.
  const bool layered = game.material() != nullptr;
  const Precision precision = layered ? Precision::exact : options.precision;
  for (const storage::TableEntry& table : tables_of(game, options)) {
    if (table.precision != precision) continue;
    if (layered ? database::layers_of(game, table.root) == database::layers_of(game, root)
                : table.root == root) {
      return table;
    }
  }
  return {.store = options.store(), .game = game.name(), .root = root, .precision = precision};
}

void check_needs(const Game& game, const storage::TableEntry& table, const Options& options) {
  if (table.whole) return;
  const bool layered = game.material() != nullptr;
  const jobs::RetroNeeds needs =
      layered ? jobs::needs_of(game, table.root)
              : jobs::needs_of(retrograde::Layout(game, table.root), table.precision);
  const double room = free_bytes(options.store()) +
                      static_cast<double>(table.run != 0 ? storage::bytes_in(table.folder()) : 0);
  const std::string words = fmt::format(
      "this takes up to about {} of disk, and {} at the end; its largest layer takes {} of memory "
      "{}",
      size_text(needs.disk), size_text(needs.table), size_text(needs.memory),
      layered ? "on rank 0" : "over all ranks, or else streams from disk");
  if (needs.disk > room) {
    throw InputError(fmt::format("{}; but the disk of '{}' has only {} for it", words,
                                 options.store().string(), size_text(room)));
  }
  const auto memory = static_cast<double>(jobs::measure_resources().memory);
  if (layered && needs.memory > memory)
    throw InputError(fmt::format("{}; but there is only {}", words, size_text(memory)));
  if (!options.quiet) remark(words);
}

/// Words for how far it has come.
using Stages = std::function<std::string(const jobs::RetroProgress&)>;

Stages stages_of(const Game& game, const Position& root) {
  if (game.material() != nullptr) {
    return [forces = database::layers_of(game, root)](const jobs::RetroProgress& now) {
      const retrograde::Force force = forces.at(now.layer);
      return fmt::format("{} pieces against {}, ply {}", force.own, force.other, now.ply);
    };
  }
  return [last = retrograde::Layout(game, root).cells()](const jobs::RetroProgress& now) {
    return fmt::format("{} layer {} of {}", now.backwards ? "back to" : "on to", now.layer, last);
  };
}

analysis::Verdict verdict_on(const Game& game, const Line& line, const storage::TableEntry& table) {
  database::Database database(game, table.store);
  return database.guard([&] {
    database::StoreOracle oracle(game, database);
    analysis::Verdict verdict =
        analysis::make_verdict(game, line, database.look_up(line.position, Basis::search));
    if (table.precision == Precision::exact)
      analysis::add_main_line(game, oracle, verdict, Precision::value);
    return verdict;
  });
}

std::string report_on(const Game& game, const analysis::Verdict& root,
                      const storage::TableEntry& table, report::Style style) {
  const std::vector<retrograde::Counts> counts = jobs::counts_in(game, table);
  const std::uint64_t bytes = storage::bytes_in(table.folder());
  if (game.material() == nullptr) {
    return report::write_retro(
        game, {root, report::counts_by_ply(game, root.line.position, counts), bytes}, style);
  }
  report::LayersReport result{root, {}, bytes};
  for (const retrograde::Force force : database::layers_of(game, table.root))
    result.layers.push_back({force.own, force.other, counts.at(result.layers.size())});
  return report::write_layers(game, result, style);
}

}  // namespace

bool has_whole_table(const Options& options) {
  const auto game = make_game(options.setup.game);
  const Position root = game->fold(game->parse(options.moves, options.notation).position).position;
  const storage::TableEntry table = table_for(*game, root, options);
  try {
    return table.whole && !jobs::counts_in(*game, table).empty();
  } catch (const SystemError&) {
    return false;
  }
}

ExitCode retro(const Options& options, jobs::WorkerPool& pool) {
  const auto start = jobs::Clock::now();
  const auto game = make_game(options.setup.game);
  const Line line = game->parse(options.moves, options.notation);
  Output output(options);
  if (game->finished(line.position))
    throw InputError("the game is over, so no position can follow");
  storage::TableEntry table = table_for(*game, game->fold(line.position).position, options);
  check_needs(*game, table, options);
  const Stages stages = stages_of(*game, table.root);

  pool.set_up(options.setup);
  mention_foreign_writer(options.store());
  storage::DiskStore store(options.store(), game->name(),
                           database::start_run(*game, build_id(), options.command_line));
  table = store.open_table(table.root, table.precision);
  ProgressDisplay display(!options.quiet);
  Reporter reporter(*game, options, pool, store);
  jobs::Progress progress;
  const jobs::RetroHooks hooks{
      .stop = options.stop,
      .on_progress =
          [&](const jobs::RetroProgress& now) {
            const std::string stage = stages(now);
            progress = {.asked = now.shards, .answered = now.done};
            display.update(stage + ": ", progress);
            reporter.update(progress, stage);
          },
      .on_damage =
          [](const std::string& file) {
            remark(fmt::format("'{}' is damaged, and is made again", file));
          }};
  const bool whole =
      game->material() != nullptr
          ? jobs::complete_table(*game, table, pool, hooks)
          : jobs::complete_table(retrograde::Layout(*game, table.root), table, pool, hooks);
  display.clear();
  reporter.finish(progress, !whole);
  if (!whole) {
    remark(fmt::format("stopped {}; the same command goes on from the last whole layer in '{}'",
                       cause_of(options.stop), options.store().string()));
    return ExitCode::unknown;
  }
  if (!std::exchange(table.whole, true)) store.keep(table);

  analysis::Verdict verdict = verdict_on(*game, line, table);
  verdict.seconds = jobs::seconds_since(start);
  output.write([&](report::Style style) { return report_on(*game, verdict, table, style); });
  return ExitCode::done;
}

}  // namespace firstmove::cli
