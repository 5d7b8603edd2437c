// The commands, most of them in a file of their name.
#pragma once

#include "cli/frame/exit_code.h"
#include "cli/frame/options.h"
#include "jobs/cluster/worker_pool.h"

namespace firstmove::cli {

/// Whether a stop signal ends the command through `Options::stop`. It kills the others.
bool stops_cleanly(Command command);

/// Whichever of those below the options name.
ExitCode run_command(const Options& given, jobs::WorkerPool& pool);
/// The same for a task of a job, which may also end as `done_but_for_bad_rows`.
ExitCode run_task(const Options& given, jobs::WorkerPool& pool);

/// Keeps outputs away from the store's own files.
void protect_store(io::CommandFiles& files, const std::filesystem::path& store);
/// Whether the store has all the files of the table that `retro` would make.
bool has_whole_table(const Options& options);

ExitCode solve(const Options& options, jobs::WorkerPool& pool);
ExitCode solve_batch(const Options& options, jobs::WorkerPool& pool);
ExitCode table(Options options, jobs::WorkerPool& pool);
ExitCode joseki(const Options& options, jobs::WorkerPool& pool);
ExitCode strategy(const Options& options, jobs::WorkerPool& pool);
ExitCode annotate(Options options, jobs::WorkerPool& pool);
ExitCode retro(const Options& options, jobs::WorkerPool& pool);
ExitCode explain(const Options& options, jobs::WorkerPool& pool);
ExitCode prove(const Options& options, jobs::WorkerPool& pool);
ExitCode verify(const Options& options);
ExitCode match(const Options& options, jobs::WorkerPool& pool);
ExitCode engine(const Options& options, jobs::WorkerPool& pool);
ExitCode run(Options options, jobs::WorkerPool& pool);
ExitCode status(const Options& options);
ExitCode serve(const Options& options);
ExitCode query(const Options& options);
ExitCode sample(const Options& options);
ExitCode db_stats(const Options& options);
ExitCode db_check(const Options& options);
ExitCode db_export(const Options& options);
ExitCode db_import(const Options& options);
ExitCode db_merge(const Options& options);
ExitCode db_backup(const Options& options);
ExitCode db_withdraw(const Options& options);
ExitCode bench(const Options& options);
ExitCode help(const Options& options);

}  // namespace firstmove::cli
