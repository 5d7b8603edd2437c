// Looks up positions in one whole table of a game whose pieces move.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "solver/game.h"
#include "solver/layered/layer.h"
#include "storage/layer_file.h"
#include "workers/bundle.h"

namespace firstmove::jobs {

/// The codes of one shard. Throws storage::Damage.
std::string codes_in(const storage::LayerFile& file, retrograde::Stones shard,
                     workers::Packer& packer);

/// For one thread. It opens nothing before it is needed. Reading throws storage::Damage.
class LayeredReader {
 public:
  LayeredReader(const Game& game, storage::TableEntry table);

  /// Nothing, if it has more pieces than the table's root.
  std::optional<layered::Code> code(const Position& position);
  /// Of an unfinished position. Its move is a quickest win, a slowest loss, or keeps the draw.
  std::optional<Fact> fact(const Position& position);

 private:
  struct Open {
    Open(const Material& material, layered::Force force, const storage::LayerName& name)
        : layer(material, force), file(name) {}

    layered::Layer layer;
    storage::LayerFile file;
  };

  const Game& game_;
  storage::TableEntry table_;
  std::vector<layered::Force> forces_;
  workers::Packer packer_;
  std::map<layered::Force, Open> open_;
  /// It is emptied when it has grown too large.
  std::map<std::pair<layered::Force, retrograde::Stones>, std::string> shards_;
};

}  // namespace firstmove::jobs
