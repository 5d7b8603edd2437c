#include "cli/commands.h"

#include "cli/estimate.h"
#include "cli/position_input.h"
#include "jobs/mpi_world.h"

namespace firstmove::cli {
namespace {

ExitCode on_position(const Options& options, jobs::Crew& crew) {
  if (options.estimate) return estimate({&options, 1}, options, crew);
  switch (options.command) {
    case Command::table: return table(options, crew);
    case Command::joseki: return joseki(options, crew);
    case Command::strategy: return strategy(options, crew);
    case Command::retro: return retro(options, crew);
    case Command::explain: return explain(options, crew);
    case Command::prove: return prove(options, crew);
    default: return options.batch ? solve_batch(options, crew) : solve(options, crew);
  }
}

ExitCode with_workers(const Options& options, jobs::Crew& crew) {
  jobs::check_not_stranded(crew.size());
  if (options.command == Command::run) return run(options, crew);
  if (options.command == Command::annotate) return annotate(options, crew);
  if (options.command == Command::engine) return engine(options, crew);
  if (options.command == Command::match) return match(options, crew);
  return on_position(with_position(options), crew);
}

}  // namespace

ExitCode run_command(const Options& given, jobs::Crew& crew) {
  const Options options = with_rules(given);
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
    default: return with_workers(options, crew);
  }
}

}  // namespace firstmove::cli
