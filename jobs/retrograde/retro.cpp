#include "jobs/retrograde/retro.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <filesystem>
#include <random>
#include <set>

#include "database/layered_reader.h"
#include "solver/retrograde/layout.h"
#include "storage/files/journal.h"

namespace firstmove::jobs {
namespace {

namespace fs = std::filesystem;
using storage::LayerFile;
using Outcome = workers::RetroResult::Outcome;

std::optional<std::string> fault_of(const storage::LayerName& name) {
  try {
    LayerFile(name).check();
    return std::nullopt;
  } catch (const storage::Damage& damage) {
    return damage.what();
  }
}

int last_layer(const Game& game, const Position& root) {
  if (game.material() != nullptr)
    return static_cast<int>(database::layers_of(game, root).size()) - 1;
  return retrograde::Layout(game, root).cells();
}

/// The workers that are not lost make the table, from wherever the files stand.
class Attempt {
 public:
  Attempt(WorkerPool& pool, const RetroOptions& options) : pool_(pool), options_(options) {
    for (int worker = 0; worker < pool.size(); ++worker) {
      if (pool.members()[worker].threads > 0) ranks_.push_back(worker);
    }
  }

  /// Adds this attempt's writers to the manifest, and starts them.
  void start(const storage::TableEntry& table, storage::Manifest manifest,
             std::vector<int> layers) {
    const bool resumes = manifest.writers > 0;
    manifest.nonce = std::random_device()();
    manifest.writers += static_cast<int>(ranks_.size());
    storage::write_manifest(table, manifest, resumes);
    workers::RetroTask task{.id = id_,
                            .store = table.store,
                            .run = table.run,
                            .root = table.root,
                            .precision = table.precision,
                            .layers = std::move(layers),
                            .ranks = ranks_,
                            .manifest = storage::encode(manifest),
                            .scratch = options_.scratch};
    for (const int rank : ranks_) {
      task.gauge = rank == 0 ? gauge_ : nullptr;
      pool_.send(rank, task);
      running_.insert(rank);
      ++task.member;
    }
  }

  /// The ranks wait for each other, so if one ends early, all must.
  Outcome watch(RankUses& uses) {
    try {
      while (!running_.empty()) {
        if (pool_.should_stop(options_.stop)) end_early(Outcome::cancelled);
        options_.on_progress(gauge_->read());
        if (const std::optional<Event> event = pool_.receive(kPatience)) handle(*event, uses);
      }
    } catch (...) {
      end_early(Outcome::cancelled);
      throw;
    }
    return outcome_;
  }

 private:
  void handle(const Event& event, RankUses& uses) {
    if (const auto* result = std::get_if<workers::RetroResult>(&event.what)) {
      if (result->id != id_) return;
      running_.erase(event.worker);
      uses[event.worker] = result->use;
      if (result->outcome != Outcome::whole) end_early(result->outcome);
    } else if (std::holds_alternative<Lost>(event.what) && running_.erase(event.worker) > 0) {
      end_early(Outcome::cancelled);
    }
  }

  void end_early(Outcome why) {
    if (outcome_ != Outcome::whole) return;
    outcome_ = why;
    for (const int rank : running_) pool_.send(rank, workers::Cancel{id_});
  }

  WorkerPool& pool_;
  const RetroOptions& options_;
  workers::TaskId id_ = pool_.new_task_id();
  std::vector<int> ranks_;
  std::set<int> running_;
  std::shared_ptr<workers::RetroGauge> gauge_ = std::make_shared<workers::RetroGauge>();
  Outcome outcome_ = Outcome::whole;
};

/// The layers without a sound file.
std::vector<int> wanting_layers(const Game& game, const storage::TableEntry& table,
                                const RetroOptions& options) {
  std::vector<int> layers;
  const int last = last_layer(game, table.root);
  for (int layer = 0; layer <= last; ++layer) {
    const storage::LayerName name{table, layer};
    const bool exists = fs::exists(name.path());
    if (exists && !fault_of(name)) continue;
    if (exists) options.on_damage(name.path());
    layers.push_back(layer);
  }
  return layers;
}

/// Removes all but the layers' files.
void tidy(const storage::TableEntry& table) {
  if (!fs::exists(table.folder())) return;
  for (const fs::path& path : std::vector<fs::path>(fs::directory_iterator(table.folder()), {})) {
    if (path.extension() != ".results") fs::remove_all(path);
  }
}

/// More cells make more sectors to share out, but more moves cross between them. One process's
/// threads take sectors as they come, and need only a few each. Ranks have fixed shares, which take
/// more sectors to come out even.
int sector_cells_for(const Game& game, const Position& root, const WorkerPool& pool) {
  constexpr unsigned kForEachThread = 8;
  constexpr unsigned kForTwoRanks = 128;
  constexpr unsigned kForMoreRanks = 512;
  if (game.material() != nullptr) return 0;
  unsigned full_sectors = kForEachThread * pool.threads();
  if (pool.size() > 1)
    full_sectors = std::max(full_sectors, pool.size() == 2 ? kForTwoRanks : kForMoreRanks);
  const auto cells = static_cast<int>(std::bit_width(full_sectors - 1));
  return retrograde::Layout(game, root, {.sector_cells = cells}).sector_cells();
}

/// The manifest of the earlier attempts, if their work can be used.
storage::Manifest open_manifest(const Game& game, const storage::TableEntry& table,
                                const WorkerPool& pool, const RetroOptions& options) {
  const std::string bytes = storage::read_manifest(table);
  if (const std::optional<storage::Manifest> manifest = storage::decode_manifest(bytes))
    return *manifest;
  if (!bytes.empty()) options.on_damage(storage::work_folder(table));
  tidy(table);
  return {.sector_cells = sector_cells_for(game, table.root, pool)};
}

}  // namespace

int sector_cells_of(const Game& game, const storage::TableEntry& table, const WorkerPool& pool) {
  const auto manifest = storage::decode_manifest(storage::read_manifest(table));
  return manifest ? manifest->sector_cells : sector_cells_for(game, table.root, pool);
}

std::optional<RankUses> complete_table(const Game& game, const storage::TableEntry& table,
                                       WorkerPool& pool, const RetroOptions& options) {
  RankUses uses(pool.size());
  for (Outcome outcome = Outcome::cancelled; outcome != Outcome::whole;) {
    std::vector<int> layers = wanting_layers(game, table, options);
    if (layers.empty()) break;
    if (pool.should_stop(options.stop)) return std::nullopt;
    const storage::Manifest manifest = open_manifest(game, table, pool, options);
    Attempt attempt(pool, options);
    attempt.start(table, manifest, std::move(layers));
    outcome = attempt.watch(uses);
    if (outcome != Outcome::damaged) continue;
    tidy(table);
    if (manifest.writers == 0) {
      throw SystemError(fmt::format("the files in '{}' were damaged during the run",
                                    storage::work_folder(table).string()));
    }
    options.on_damage(storage::work_folder(table));
  }
  tidy(table);
  return uses;
}

std::vector<retrograde::Counts> counts_in(const Game& game, const storage::TableEntry& table) {
  std::vector<retrograde::Counts> counts;
  const int last = last_layer(game, table.root);
  for (int layer = 0; layer <= last; ++layer) counts.push_back(LayerFile({table, layer}).counts());
  return counts;
}

std::vector<std::string> check_table(const Game& game, const storage::TableEntry& table) {
  std::vector<std::string> faults;
  const int last = last_layer(game, table.root);
  for (int layer = 0; layer <= last; ++layer) {
    const storage::LayerName name{table, layer};
    if (!table.whole && !fs::exists(name.path())) continue;
    if (auto fault = fault_of(name)) faults.push_back(*std::move(fault));
  }
  return faults;
}

}  // namespace firstmove::jobs
