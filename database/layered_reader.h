// Looks up positions in one whole table of a game whose pieces move.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "proto/bundle.h"
#include "solver/game.h"
#include "solver/retrograde/layer.h"
#include "storage/files/layer_file.h"

namespace firstmove::database {

/// A layer's codes are stored in pieces of this size, each a shard with one block.
inline constexpr std::size_t kCodesPerShard = std::size_t{1} << 15U;
constexpr retrograde::Stones shard_with(std::size_t slot) { return {0, slot / kCodesPerShard}; }

/// The layers of a table, in the order of its files. The game must have a Material.
std::vector<retrograde::Force> layers_of(const Game& game, const Position& root);

/// The codes of one shard. Throws storage::Damage.
std::string codes_in(const storage::LayerFile& file, retrograde::Stones shard,
                     proto::Packer& packer);

/// For one thread. It opens nothing before it is needed. Reading throws storage::Damage.
class LayeredReader {
 public:
  LayeredReader(const Game& game, storage::TableEntry table);

  /// The position's entry. Nothing if it has more pieces than the table's root.
  std::optional<retrograde::Code> code(const Position& position);
  /// The fact of an unfinished position. Its move is a quickest win, a slowest loss, or keeps the
  /// draw.
  std::optional<Fact> fact(const Position& position);

 private:
  struct Open {
    Open(const Material& material, retrograde::Force force, const storage::LayerName& name)
        : layer(material, force), file(name) {}

    retrograde::Layer layer;
    storage::LayerFile file;
  };

  const Game& game_;
  storage::TableEntry table_;
  std::vector<retrograde::Force> forces_;
  proto::Packer packer_;
  std::map<retrograde::Force, Open> open_;
  /// A cache of shards, which is emptied when it grows too large.
  std::map<std::pair<retrograde::Force, retrograde::Stones>, std::string> shards_;
};

}  // namespace firstmove::database
