#include "jobs/retrograde/retro.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>

#include "database/layered_reader.h"
#include "jobs/retrograde/retro_stage.h"
#include "solver/retrograde/sweeper.h"

namespace firstmove::jobs {
namespace {

using retrograde::Counts;
using retrograde::Stones;
using storage::LayerFile;
using Kind = storage::LayerName::Kind;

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

class Analysis {
 public:
  Analysis(const retrograde::Layout& layout, const storage::TableEntry& table, WorkerPool& pool,
           const RetroHooks& hooks)
      : layout_(layout), table_(table), pool_(pool), hooks_(hooks) {}

  bool run() {
    const int last = layout_.cells();
    std::vector<int> wanting;
    for (int layer = 0; layer <= last; ++layer) {
      if (!is_whole(name(layer, Kind::results), hooks_)) wanting.push_back(layer);
    }
    if (!wanting.empty()) {
      // A layer follows from all of the next, and so from its spare blocks too.
      int top = wanting.back();
      while (top < last && !is_whole(name(top + 1, Kind::spare), hooks_)) ++top;
      for (int layer = 0; layer <= top; ++layer) {
        if (is_whole(name(layer, Kind::open), hooks_)) {
          holders_.clear();
        } else if (!forwards(layer)) {
          return false;
        }
      }
      holders_.clear();
      for (int layer = top; layer >= wanting.front(); --layer) {
        if (!backwards(layer)) return false;
        remove(layer, Kind::open);
        remove(layer + 1, Kind::spare);
      }
    }
    for (int layer = 0; layer <= last; ++layer) {
      remove(layer, Kind::open);
      remove(layer, Kind::spare);
      std::filesystem::remove(name(layer, Kind::results).draft());
    }
    return true;
  }

 private:
  [[nodiscard]] storage::LayerName name(int layer, Kind kind) const {
    return {table_, layer, kind};
  }
  void remove(int layer, Kind kind) const { std::filesystem::remove(name(layer, kind).path()); }

  bool forwards(int layer) {
    std::optional<LayerFile> before;
    std::map<Stones, std::vector<Stones>> sources;
    std::map<Stones, std::size_t> sizes;
    if (layer == 0) sizes[{}] = 0;
    for (const auto& [from, extent] :
         layer == 0 ? storage::Extents{} : before.emplace(name(layer - 1, Kind::open)).shards()) {
      for (const Stones to : shards_after(layout_, layer - 1, from)) {
        sources[to].push_back(from);
        sizes[to] += extent.size;
      }
    }
    storage::LayerWriter open(name(layer, Kind::open));
    Counts counts;
    const auto fill = [&](workers::Shard& shard) {
      for (const Stones from : sources[shard.key]) {
        if (before && (!shard.held || from != shard.key))
          shard.beside.push_back(before->read(from));
      }
    };
    const auto take = [&](Stones key, const workers::ShardResult& result) {
      open.add(key, result.kept);
      counts += result.counts;
    };
    if (!run_layer(false, layer, sizes, fill, take)) return false;
    open.finish(counts);
    return true;
  }

  bool backwards(int layer) {
    const LayerFile open(name(layer, Kind::open));
    std::array<std::optional<LayerFile>, 2> next;
    if (layer < layout_.cells()) {
      next[0].emplace(name(layer + 1, Kind::results));
      next[1].emplace(name(layer + 1, Kind::spare));
    }
    std::map<Stones, std::size_t> sizes;
    for (const auto& [key, extent] : open.shards()) sizes[key] = extent.size;
    storage::LayerWriter results(name(layer, Kind::results));
    storage::LayerWriter spare(name(layer, Kind::spare));
    Counts counts = open.counts();
    const auto fill = [&](workers::Shard& shard) {
      shard.open = open.read(shard.key);
      for (const Stones to : shards_after(layout_, layer, shard.key)) {
        for (const auto& file : next) {
          if (file && (!shard.held || to != shard.key)) shard.beside.push_back(file->read(to));
        }
      }
    };
    const auto take = [&](Stones key, const workers::ShardResult& result) {
      results.add(key, result.kept);
      spare.add(key, result.spare);
      counts += result.counts;
    };
    if (!run_layer(true, layer, sizes, fill, take)) return false;
    spare.finish({});
    results.finish(counts);
    return true;
  }

  bool run_layer(bool backwards, int layer, const std::map<Stones, std::size_t>& sizes,
                 const std::function<void(workers::Shard&)>& fill,
                 const decltype(Stage::on_result)& take) {
    RetroProgress progress{backwards, layer, sizes.size()};
    ++stage_;
    const auto order = [&](Stones key, bool held) {
      workers::Shard shard{.root = table_.root,
                           .precision = table_.precision,
                           .backwards = backwards,
                           .layer = layer,
                           .key = key,
                           .stage = stage_,
                           .held = held};
      fill(shard);
      return shard;
    };
    const auto count = [&](Stones key, const workers::ShardResult& result) {
      take(key, result);
      ++progress.done;
      hooks_.on_progress(progress);
    };
    Stage stage{{}, order, count, hooks_.stop};
    for (const auto& [key, size] : sizes) stage.keys.push_back(key);
    std::ranges::stable_sort(stage.keys, std::greater{}, [&](Stones key) { return sizes.at(key); });
    return run_stage(pool_, stage, holders_);
  }

  const retrograde::Layout& layout_;
  const storage::TableEntry& table_;
  WorkerPool& pool_;
  const RetroHooks& hooks_;
  Holders holders_;
  std::uint64_t stage_ = 0;
};

}  // namespace

RetroNeeds needs_of(const retrograde::Layout& layout, Precision precision) {
  // Bits for each slot, above what docs/retrograde.md has measured.
  constexpr double kOpen = 0.5;
  const double results = precision == Precision::exact ? 1.5 : 0.4;
  // The lists of blocks outweigh the smallest tables.
  double all = 1e5;
  double largest = 0;
  for (int layer = 0; layer <= layout.cells(); ++layer) {
    all += layout.slots(layer) / 8;
    largest = std::max(largest, layout.slots(layer) / 8);
  }
  return {.memory = largest * retrograde::Codes{precision, layout.cells()}.planes(),
          .disk = (all * std::max(kOpen, results)) + (4 * largest * results),
          .table = all * results};
}

bool is_whole(const storage::LayerName& name, const RetroHooks& hooks) {
  if (!std::filesystem::exists(name.path())) return false;
  const bool damaged = fault_of(name).has_value();
  if (damaged) hooks.on_damage(name.path());
  return !damaged;
}

bool complete_table(const retrograde::Layout& layout, const storage::TableEntry& table,
                    WorkerPool& pool, const RetroHooks& hooks) {
  return Analysis(layout, table, pool, hooks).run();
}

std::vector<Counts> counts_in(const Game& game, const storage::TableEntry& table) {
  std::vector<Counts> counts;
  const int last = last_layer(game, table.root);
  for (int layer = 0; layer <= last; ++layer) counts.push_back(LayerFile({table, layer}).counts());
  return counts;
}

std::vector<std::string> check_table(const Game& game, const storage::TableEntry& table) {
  std::vector<std::string> faults;
  const int last = last_layer(game, table.root);
  for (int layer = 0; layer <= last; ++layer) {
    for (const Kind kind : {Kind::results, Kind::open, Kind::spare}) {
      const storage::LayerName name{table, layer, kind};
      const bool needed = table.whole && kind == Kind::results;
      if (!needed && !std::filesystem::exists(name.path())) continue;
      if (auto fault = fault_of(name)) faults.push_back(*std::move(fault));
    }
  }
  return faults;
}

}  // namespace firstmove::jobs
