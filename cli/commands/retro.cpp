#include "jobs/retrograde/retro.h"

#include <functional>

#include "cli/commands/commands.h"
#include "cli/frame/reporter.h"
#include "database/database.h"
#include "database/layered_reader.h"
#include "database/lookup.h"
#include "jobs/cluster/mpi_world.h"
#include "jobs/cluster/resource_limits.h"
#include "jobs/retrograde/needs.h"
#include "report/summaries/retro_report.h"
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

std::vector<storage::TableEntry> tables_of(const Game& game, const fs::path& store) {
  if (!storage::holds_store(store)) return {};
  return storage::DiskStore(store, game.name()).tables();
}

/// The table that the command means: one that was begun before, or else one of no run.
storage::TableEntry table_for(const Game& game, const Position& root,
                              const SearchCommand& command) {
  // Where pieces move, a table always has distances, and its root stands only for their number.
  const bool layered = game.material() != nullptr;
  const Precision precision = layered ? Precision::exact : command.answer.precision;
  for (const storage::TableEntry& table : tables_of(game, command.store.folder())) {
    if (table.precision != precision) continue;
    if (layered ? database::layers_of(game, table.root) == database::layers_of(game, root)
                : table.root == root) {
      return table;
    }
  }
  return {
      .store = command.store.folder(), .game = game.name(), .root = root, .precision = precision};
}

void check_needs(const Game& game, const storage::TableEntry& table, const SearchCommand& command,
                 int ranks, int sector_cells) {
  if (table.whole && jobs::check_table(game, table).empty()) return;
  const jobs::RetroNeeds needs =
      jobs::needs_of(game, table.root, table.precision, ranks, sector_cells);
  const double room = free_bytes(command.store.folder()) +
                      static_cast<double>(table.run != 0 ? storage::bytes_in(table.folder()) : 0);
  std::string words = fmt::format("this takes up to about {} of disk, and {} at the end",
                                  size_text(needs.disk), size_text(needs.table));
  if (needs.memory > 0) {
    words += fmt::format("; its largest layer takes {} of memory{}",
                         size_text(needs.memory / ranks), ranks > 1 ? " on each rank" : "");
  }
  if (needs.disk > room) {
    throw InputError(fmt::format("{}; but the disk of '{}' has only {} for it", words,
                                 command.store.folder().string(), size_text(room)));
  }
  const auto memory = static_cast<double>(jobs::measure_resources().memory);
  if (needs.memory / ranks > memory)
    throw InputError(fmt::format("{}; but there is only {}", words, size_text(memory)));
  if (!command.search.quiet) remark(words);
}

/// Words for how far it has come.
using Stages = std::function<std::string(const workers::RetroProgress&)>;

Stages stages_of(const Game& game, const Position& root, int last) {
  using Phase = workers::RetroProgress::Phase;
  if (game.material() != nullptr) {
    return [forces = database::layers_of(game, root)](const workers::RetroProgress& now) {
      if (now.phase == Phase::writing) return std::string("writing");
      const retrograde::Force force = forces.at(now.level);
      return fmt::format("{} pieces against {}, ply {}", force.own, force.other, now.ply);
    };
  }
  return [last](const workers::RetroProgress& now) {
    if (now.phase == Phase::writing) return std::string("writing");
    return fmt::format("{} level {} of {}", now.phase == Phase::backwards ? "back to" : "on to",
                       now.level, last);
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

analysis::RetroSummary summary_of(const Game& game, analysis::Verdict root,
                                  const storage::TableEntry& table, const jobs::RankUses& uses) {
  analysis::RetroSummary summary{std::move(root), jobs::counts_in(game, table),
                                 storage::bytes_in(table.folder())};
  if (game.material() == nullptr) {
    summary.counts = analysis::counts_by_ply(game, summary.root.line.position, summary.counts);
  } else {
    summary.forces = database::layers_of(game, table.root);
  }
  if (jobs::MpiWorld::launched() && !jobs::MpiWorld::works_alone()) summary.ranks = uses;
  return summary;
}

struct Retro final : SearchCommand {
  Retro()
      : SearchCommand("retro", "Solve every position that can follow, into a table",
                      kFormatsWithPictures) {
    position.add(options);
    answer.add_exact(options);
    store.add(options);
    search.add_resources(options);
    options.text("--scratch", "DIR", "Where each process puts what does not fit in --memory",
                 scratch);
    search.add_limit_and_quiet(options);
  }

  std::string scratch;

  [[nodiscard]] bool is_intact() const override {
    const auto game = make_game(position.game);
    const Position root = game->fold(root_in(*game).position).position;
    const storage::TableEntry table = table_for(*game, root, *this);
    try {
      return table.whole && !jobs::counts_in(*game, table).empty();
    } catch (const SystemError&) {
      return false;
    }
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    const auto start = jobs::Clock::now();
    const auto game = make_game(position.game);
    const Line line = root_in(*game);
    const Output output = open_output();
    if (game->finished(line.position))
      throw InputError("the game is over, so no position can follow");
    storage::TableEntry table = table_for(*game, game->fold(line.position).position, *this);
    set_up(pool);
    const int sector_cells = jobs::sector_cells_of(*game, table, pool);
    check_needs(*game, table, *this, pool.size(), sector_cells);
    const Stages stages = stages_of(*game, table.root, sector_cells);

    mention_foreign_writer(store.folder());
    storage::DiskStore disk(store.folder(), game->name(), start_run(*game));
    table = disk.open_table(table.root, table.precision);
    Reporter reporter(*game, *this, pool, disk);
    jobs::Progress progress;
    const auto show = [&](const workers::RetroProgress& now) {
      progress = {.asked = now.total, .answered = now.done};
      reporter.update(progress, stages(now));
    };
    const auto mention_damage = [](const std::string& file) {
      remark(fmt::format("'{}' is damaged, and is made again", file));
    };
    const std::optional<jobs::RankUses> uses = jobs::complete_table(
        *game, table, pool,
        {.scratch = scratch, .stop = stop, .on_progress = show, .on_damage = mention_damage});
    reporter.finish(progress, !uses);
    if (!uses) {
      remark(fmt::format("stopped {}; the same command goes on from what is finished in '{}'",
                         cause_of(stop), store.folder().string()));
      return ExitCode::unknown;
    }
    if (!std::exchange(table.whole, true)) disk.keep(table);

    analysis::Verdict verdict = verdict_on(*game, line, table);
    verdict.seconds = jobs::seconds_since(start);
    const analysis::RetroSummary made = summary_of(*game, std::move(verdict), table, *uses);
    output.write([&](report::Style style) { return report::write_retro(*game, made, style); });
    return ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> retro_command() { return std::make_unique<Retro>(); }

}  // namespace firstmove::cli
