#include "cli/commands/commands.h"

#include <algorithm>
#include <array>

#include "cli/commands/estimate.h"
#include "cli/frame/position_input.h"
#include "jobs/cluster/mpi_world.h"

namespace firstmove::cli {
namespace {

ExitCode on_position(const Options& options, jobs::WorkerPool& pool) {
  if (options.estimate) return estimate({&options, 1}, options, pool);
  switch (options.command) {
    case Command::table: return table(options, pool);
    case Command::joseki: return joseki(options, pool);
    case Command::strategy: return strategy(options, pool);
    case Command::retro: return retro(options, pool);
    case Command::explain: return explain(options, pool);
    case Command::prove: return prove(options, pool);
    default: return options.batch ? solve_batch(options, pool) : solve(options, pool);
  }
}

ExitCode with_workers(Options options, jobs::WorkerPool& pool) {
  jobs::check_not_stranded(pool.size());
  // The limit of a batch is for each position, and that of an engine for each command.
  if (options.time_limit && (options.estimate || !options.batch) &&
      options.command != Command::engine && options.command != Command::run) {
    options.stop = options.stop.until(jobs::Clock::now() + jobs::duration_of(*options.time_limit));
  }
  options.files->stop = options.stop;
  if (options.command == Command::run) return run(options, pool);
  if (options.command == Command::annotate) return annotate(options, pool);
  if (options.command == Command::engine) return engine(options, pool);
  if (options.command == Command::match) return match(options, pool);
  return on_position(with_position(options), pool);
}

ExitCode dispatch(const Options& options, jobs::WorkerPool& pool) {
  switch (options.command) {
    case Command::query: return query(with_position(options));
    case Command::verify: return verify(options);
    case Command::sample: return sample(options);
    case Command::serve: return serve(options);
    case Command::status: return status(options);
    case Command::db_stats: return db_stats(options);
    case Command::db_check: return db_check(options);
    case Command::db_export: return db_export(options);
    case Command::db_import: return db_import(options);
    case Command::db_merge: return db_merge(options);
    case Command::db_backup: return db_backup(options);
    case Command::db_withdraw: return db_withdraw(options);
    case Command::help: return help(options);
    case Command::bench: return bench(options);
    default: return with_workers(options, pool);
  }
}

}  // namespace

bool stops_cleanly(Command command) {
  using enum Command;
  constexpr std::array kClean{solve, table, joseki, strategy, annotate, retro,    explain,
                              prove, match, run,    serve,    engine,   db_backup};
  return std::ranges::find(kClean, command) != kClean.end();
}

void protect_store(io::CommandFiles& files, const std::filesystem::path& store) {
  for (const char* part : {"firstmove.format", "firstmove.lock", "firstmove.synced", "writers",
                           "rocksdb", "tables", "disputes", "tasks"})
    files.add_input(store / part);
}

ExitCode run_task(const Options& given, jobs::WorkerPool& pool) {
  if (!given.outs.empty()) {
    protect_store(*given.files, given.store());
    for (const std::string& other : given.stores) protect_store(*given.files, other);
  }
  const ExitCode code = dispatch(with_rules(given), pool);
  given.files->commit_outputs();
  return code;
}

ExitCode run_command(const Options& given, jobs::WorkerPool& pool) {
  const ExitCode code = run_task(given, pool);
  return code == ExitCode::done_but_for_bad_rows ? ExitCode::bad_input : code;
}

}  // namespace firstmove::cli
