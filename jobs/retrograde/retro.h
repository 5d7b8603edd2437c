// Makes or mends a tablebase, a layer at a time. The tablebase's files are the only state.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "jobs/cluster/worker_pool.h"
#include "solver/retrograde/layout.h"
#include "storage/files/layer_file.h"

namespace firstmove::jobs {

/// In bytes, by rule of thumb.
struct RetroNeeds {
  /// For the largest layer, among all the ranks. With less, shards are read back from disk.
  double memory = 0;
  /// The disk space at its peak, and the size of the finished tablebase.
  double disk = 0;
  double table = 0;
};

RetroNeeds needs_of(const retrograde::Layout& layout, Precision precision);
/// For a game whose pieces move. Rank 0 needs all of that memory itself. Throws InputError if a
/// layer has too many positions to number.
RetroNeeds needs_of(const Game& game, const Position& root);

struct RetroProgress {
  bool backwards = false;
  int layer = 0;
  std::size_t shards = 0;
  std::size_t done = 0;
  /// The current pass, in games whose layers take one pass for each ply.
  int ply = 0;
};

struct RetroHooks {
  StopToken stop;
  std::function<void(const RetroProgress&)> on_progress;
  /// Told of each file that is there, but damaged.
  std::function<void(const std::string&)> on_damage;
};

/// Whether a layer's file is there and sound.
bool is_whole(const storage::LayerName& name, const RetroHooks& hooks);

/// Returns whether the table is whole. Throws SystemError.
bool complete_table(const retrograde::Layout& layout, const storage::TableEntry& table,
                    WorkerPool& pool, const RetroHooks& hooks);
/// The same for a game whose pieces move.
bool complete_table(const Game& game, const storage::TableEntry& table, WorkerPool& pool,
                    const RetroHooks& hooks);

/// The counts of each layer of a whole tablebase.
std::vector<retrograde::Counts> counts_in(const Game& game, const storage::TableEntry& table);

/// What is wrong with each layer that is missing or damaged. An unfinished table may lack some.
std::vector<std::string> check_table(const Game& game, const storage::TableEntry& table);

}  // namespace firstmove::jobs
