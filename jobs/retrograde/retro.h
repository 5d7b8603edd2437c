// Makes or mends a tablebase. The coordinator only starts the workers and watches them: they deal
// with each other and with the files. The tablebase's files are the only state.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "jobs/cluster/worker_pool.h"
#include "solver/game.h"
#include "solver/retrograde/stones.h"
#include "storage/facts/table_entry.h"
#include "workers/retrograde/progress.h"

namespace firstmove::jobs {

struct RetroOptions {
  /// As in workers::RetroTask.
  std::string scratch{};
  StopToken stop{};
  /// Called many times a second.
  std::function<void(const workers::RetroProgress&)> on_progress = [](const auto&) {};
  /// Told of each file or folder that is there, but damaged.
  std::function<void(const std::string&)> on_damage = [](const auto&) {};
};

/// By rank.
using RankUses = std::vector<workers::RankUse>;

/// The cells that make a sector, which is also the last level of the sweeps. A tablebase that was
/// begun keeps its own. The pool must be set up.
int sector_cells_of(const Game& game, const storage::TableEntry& table, const WorkerPool& pool);

/// Nothing, if it was stopped before the table was whole. If a worker is lost, the others go on
/// from the files. Throws what a worker throws.
std::optional<RankUses> complete_table(const Game& game, const storage::TableEntry& table,
                                       WorkerPool& pool, const RetroOptions& options);

/// The counts of each layer of a whole tablebase.
std::vector<retrograde::Counts> counts_in(const Game& game, const storage::TableEntry& table);

/// What is wrong with each layer that is missing or damaged. An unfinished table may lack some.
std::vector<std::string> check_table(const Game& game, const storage::TableEntry& table);

}  // namespace firstmove::jobs
