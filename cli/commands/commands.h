// The list of commands. Each is a struct in a file of its name, in this folder, cli/db/ or
// cli/protocols/.
#pragma once

#include <memory>

#include "cli/frame/command.h"

namespace firstmove::cli {

/// Makes a command whose options have their defaults.
using CommandMaker = std::unique_ptr<Command>();

CommandMaker solve_command, decide_command, outline_command, split_command, table_command,
    joseki_command, strategy_command, annotate_command, retro_command, explain_command,
    prove_command, verify_command, report_command, train_command, book_command, match_command,
    run_command, status_command, query_command, sample_command, serve_command, engine_command,
    db_stats_command, db_check_command, db_export_command, db_import_command, db_diff_command,
    db_merge_command, db_backup_command, db_withdraw_command, bench_command, help_command;

/// In the order of the help.
inline Commands all_commands() {
  Commands commands;
  for (CommandMaker* make :
       {solve_command,     decide_command,      table_command,    joseki_command,
        strategy_command,  annotate_command,    retro_command,    explain_command,
        prove_command,     verify_command,      report_command,   train_command,
        book_command,      match_command,       run_command,      status_command,
        outline_command,   split_command,       query_command,    sample_command,
        serve_command,     engine_command,      db_stats_command, db_check_command,
        db_export_command, db_import_command,   db_diff_command,  db_merge_command,
        db_backup_command, db_withdraw_command, bench_command,    help_command})
    commands.push_back(make());
  return commands;
}

}  // namespace firstmove::cli
