// The commands, most of them in a file of their name.
#pragma once

#include "cli/exit_code.h"
#include "cli/options.h"
#include "jobs/crew.h"

namespace firstmove::cli {

/// Whichever of those below the options name.
ExitCode run_command(const Options& given, jobs::Crew& crew);

ExitCode solve(const Options& options, jobs::Crew& crew);
ExitCode solve_batch(const Options& options, jobs::Crew& crew);
ExitCode table(Options options, jobs::Crew& crew);
ExitCode joseki(const Options& options, jobs::Crew& crew);
ExitCode strategy(const Options& options, jobs::Crew& crew);
ExitCode annotate(Options options, jobs::Crew& crew);
ExitCode retro(const Options& options, jobs::Crew& crew);
ExitCode explain(const Options& options, jobs::Crew& crew);
ExitCode prove(const Options& options, jobs::Crew& crew);
ExitCode verify(const Options& options);
ExitCode match(const Options& options, jobs::Crew& crew);
ExitCode engine(const Options& options, jobs::Crew& crew);
ExitCode run(const Options& options, jobs::Crew& crew);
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
