// Makes or mends the tablebase of a game whose pieces move: every position with the root's pieces
// or fewer. It has one file for each layer.

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "database/layered_reader.h"
#include "jobs/retrograde/fixed_point.h"
#include "jobs/retrograde/retro.h"
#include "solver/core/error.h"

namespace firstmove::jobs {
namespace {

using retrograde::Force;

std::string read_codes(const storage::LayerName& name, std::size_t slots) {
  const storage::LayerFile file(name);
  proto::Packer packer;
  std::string codes;
  codes.reserve(slots + database::kCodesPerShard);
  while (codes.size() < slots)
    codes += database::codes_in(file, database::shard_with(codes.size()), packer);
  return codes;
}

void write_codes(const storage::LayerName& name, const SolvedLayer& layer) {
  storage::LayerWriter writer(name);
  proto::Packer packer;
  for (std::size_t slot = 0; slot < layer.codes.size(); slot += database::kCodesPerShard) {
    // A block ends in a spare word.
    retrograde::Block block((database::kCodesPerShard / sizeof(retrograde::Word)) + 1);
    std::memcpy(block.data(), &layer.codes[slot],
                std::min(database::kCodesPerShard, layer.codes.size() - slot));
    packer.add({}, block);
    writer.add(database::shard_with(slot), packer.finish());
  }
  writer.finish(layer.counts);
}

}  // namespace

RetroNeeds needs_of(const Game& game, const Position& root) {
  // Bytes for each slot, above what docs/retrograde.md has measured.
  constexpr double kStored = 0.6;
  const Material& material = *game.material();
  const auto slots = [&](Force force) {
    return retrograde::positions_with(material, force) /
           static_cast<double>(material.symmetries().size());
  };
  const Force most = retrograde::force_of(material.pieces(root));
  RetroNeeds needs;
  for (const Force force : database::layers_of(game, root)) {
    if (!retrograde::Layer::fits(material, force)) {
      throw InputError(fmt::format(
          "a table takes every position with so many pieces or fewer, and with {} against {} there "
          "are {:.1e}: too many. Give an ending with fewer pieces",
          most.own, most.other, retrograde::positions_with(material, most)));
    }
    // For each twin its codes, the states of its parents, and the codes after a capture.
    const auto held = [&](Force twin) {
      return (2 * slots(twin)) + slots({twin.own - 1, twin.other});
    };
    needs.memory =
        std::max(needs.memory, held(force) + (force.own == force.other ? 0 : held(force.turned())));
    needs.table += kStored * slots(force);
    // A file is written twice.
    needs.disk = std::max(needs.disk, needs.table + (kStored * slots(force)));
  }
  return needs;
}

bool complete_table(const Game& game, const storage::TableEntry& table, WorkerPool& pool,
                    const RetroHooks& hooks) {
  const std::vector<Force> forces = database::layers_of(game, table.root);
  const auto name = [&](Force force) {
    return storage::LayerName{table,
                              static_cast<int>(std::ranges::find(forces, force) - forces.begin())};
  };
  const auto lower = [&](const retrograde::Layer& layer) {
    return read_codes(name(layer.force()), layer.slots());
  };
  for (const Force force : forces) {
    if (force.own < force.other) continue;
    const bool whole = is_whole(name(force), hooks);
    if ((force.own == force.other || is_whole(name(force.turned()), hooks)) && whole) continue;
    const auto show = [&](Plies ply, std::size_t shards, std::size_t done) {
      hooks.on_progress({.layer = name(force).layer, .shards = shards, .done = done, .ply = ply});
    };
    const auto twins = solve_twins(*game.material(), force, pool, hooks.stop, lower, show);
    if (twins.empty()) return false;
    for (const SolvedLayer& layer : twins) write_codes(name(layer.force), layer);
  }
  return true;
}

}  // namespace firstmove::jobs
