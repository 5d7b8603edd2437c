#include "database/layered_reader.h"

#include <algorithm>

#include "solver/core/error.h"

namespace firstmove::database {
namespace {

/// About 20 MB.
constexpr std::size_t kMostShards = 640;

}  // namespace

std::vector<retrograde::Force> layers_of(const Game& game, const Position& root) {
  const Material& material = *game.material();
  return retrograde::forces_from(material, retrograde::force_of(material.pieces(root)));
}

std::string codes_in(const storage::LayerFile& file, retrograde::Stones shard,
                     proto::Packer& packer) {
  const std::string bundle = file.read(shard);
  const auto part = [&](std::size_t offset, std::size_t size) {
    return bundle.substr(std::min(offset, bundle.size()), size);
  };
  const std::optional<proto::Frames> frames = proto::frames_in(part);
  if (!frames || frames->size() != 1) file.reject(shard);
  const proto::Frame& frame = frames->begin()->second;
  const std::optional<retrograde::Block> block =
      packer.unpack(frame, part(frame.offset, frame.size));
  if (!block || block->size() * sizeof(retrograde::Word) < kCodesPerShard) file.reject(shard);
  return {reinterpret_cast<const char*>(block->data()), kCodesPerShard};
}

LayeredReader::LayeredReader(const Game& game, storage::TableEntry table)
    : game_(game), table_(std::move(table)), forces_(layers_of(game, table_.root)) {}

std::optional<retrograde::Code> LayeredReader::code(const Position& position) {
  const Material& material = *game_.material();
  const Pieces pieces = material.pieces(position);
  if (const auto end = material.outcome(pieces)) return retrograde::code_of(*end);
  const retrograde::Force force = retrograde::force_of(pieces);
  const auto listed = std::ranges::find(forces_, force);
  if (listed == forces_.end()) return std::nullopt;
  auto opened = open_.find(force);
  if (opened == open_.end()) {
    const storage::LayerName name{table_, static_cast<int>(listed - forces_.begin())};
    opened = open_.try_emplace(force, material, force, name).first;
  }
  const retrograde::Slot slot = opened->second.layer.slot(pieces);
  const std::pair key(force, shard_with(slot));
  auto shard = shards_.find(key);
  if (shard == shards_.end()) {
    if (shards_.size() >= kMostShards) shards_.clear();
    shard = shards_.emplace(key, codes_in(opened->second.file, key.second, packer_)).first;
  }
  return static_cast<retrograde::Code>(shard->second[slot % kCodesPerShard]);
}

std::optional<Fact> LayeredReader::fact(const Position& position) {
  const std::optional<retrograde::Code> found = code(position);
  if (!found) return std::nullopt;
  Score score = kDraw;
  if (*found != 0) score = across(*found % 2 == 0 ? Turn::stays : Turn::passes, kSlowestWin);
  const auto wanted = static_cast<retrograde::Code>(*found == 0 ? 0 : *found - 1);
  for (const Move move : game_.legal_moves(position)) {
    if (code(game_.play(position, move)) != wanted) continue;
    return Fact{.position = position,
                .bounds = {score, score},
                .move = move,
                .lo_run = table_.run,
                .hi_run = table_.run};
  }
  throw Contradiction("no move in the table '" + table_.folder().string() +
                      "' keeps a position's result");
}

}  // namespace firstmove::database
