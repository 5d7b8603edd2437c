#include "jobs/layered_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <optional>

#include "jobs/fixed_point.h"
#include "jobs/layered_reader.h"
#include "solver/error.h"

namespace firstmove::jobs {
namespace {

using layered::Force;

bool is_whole(const storage::LayerName& name, const RetroHooks& hooks) {
  if (!std::filesystem::exists(name.path())) return false;
  try {
    storage::LayerFile(name).check();
    return true;
  } catch (const storage::Damage&) {
    hooks.on_damage(name.path());
    return false;
  }
}

std::string read_codes(const storage::LayerName& name, std::size_t slots) {
  const storage::LayerFile file(name);
  workers::Packer packer;
  std::string codes;
  codes.reserve(slots + kCodesPerShard);
  while (codes.size() < slots) codes += codes_in(file, shard_with(codes.size()), packer);
  return codes;
}

void write_codes(const storage::LayerName& name, const SolvedLayer& layer) {
  storage::LayerWriter writer(name);
  workers::Packer packer;
  for (std::size_t slot = 0; slot < layer.codes.size(); slot += kCodesPerShard) {
    // A block ends in a spare word.
    retrograde::Block block((kCodesPerShard / sizeof(retrograde::Word)) + 1);
    std::memcpy(block.data(), &layer.codes[slot],
                std::min(kCodesPerShard, layer.codes.size() - slot));
    packer.add({}, block);
    writer.add(shard_with(slot), packer.finish());
  }
  writer.finish(layer.counts);
}

}  // namespace

std::vector<Force> layers_of(const Game& game, const Position& root) {
  const Material& material = *game.material();
  return layered::forces_from(material, layered::force_of(material.pieces(root)));
}

RetroNeeds needs_of(const Game& game, const Position& root) {
  // Bytes for each slot, above what docs/retrograde.md has measured.
  constexpr double kStored = 0.6;
  const Material& material = *game.material();
  const auto slots = [&](Force force) {
    return layered::positions_with(material, force) /
           static_cast<double>(material.symmetries().size());
  };
  const Force most = layered::force_of(material.pieces(root));
  RetroNeeds needs;
  for (const Force force : layers_of(game, root)) {
    if (!layered::Layer::fits(material, force)) {
      throw InputError(fmt::format(
          "a table takes every position with so many pieces or fewer, and with {} against {} there "
          "are {:.1e}: too many. Give an ending with fewer pieces",
          most.own, most.other, layered::positions_with(material, most)));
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

bool complete_table(const Game& game, const storage::TableEntry& table, Crew& crew,
                    const RetroHooks& hooks) {
  const std::vector<Force> forces = layers_of(game, table.root);
  const auto name = [&](Force force) {
    return storage::LayerName{table,
                              static_cast<int>(std::ranges::find(forces, force) - forces.begin())};
  };
  FixedPoint solver(*game.material(), crew, hooks.stop);
  for (const Force force : forces) {
    if (force.own < force.other) continue;
    const bool whole = is_whole(name(force), hooks);
    if ((force.own == force.other || is_whole(name(force.turned()), hooks)) && whole) continue;
    const std::vector<SolvedLayer> twins = solver.solve(
        force,
        [&](const layered::Layer& lower) { return read_codes(name(lower.force()), lower.slots()); },
        [&](Plies ply, std::size_t shards, std::size_t done) {
          hooks.on_progress(
              {.layer = name(force).layer, .shards = shards, .done = done, .ply = ply});
        });
    if (twins.empty()) return false;
    for (const SolvedLayer& layer : twins) write_codes(name(layer.force), layer);
  }
  return true;
}

}  // namespace firstmove::jobs
