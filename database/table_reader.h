// Looks up positions in one whole retrograde table.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "proto/bundle.h"
#include "solver/retrograde/sweeper.h"
#include "storage/files/layer_file.h"

namespace firstmove::database {

/// For one thread. It opens nothing before it is needed. Reading throws storage::Damage.
class TableReader {
 public:
  TableReader(const Game& game, storage::TableEntry table);
  TableReader(const TableReader&) = delete;
  TableReader& operator=(const TableReader&) = delete;

  /// The result for the board of a folded, unfinished position. It is unknown if the board cannot
  /// follow from the table's root.
  retrograde::Result result(const Diagram& board);
  /// The same as a fact, with a move that keeps the result, and in an exact table the distance.
  std::optional<Fact> fact(const Position& position, const Diagram& board);

  /// Closes its files, and frees what it has read.
  void rest() { reading_.reset(); }

 private:
  struct Reading {
    Reading(const retrograde::Layout& layout, Precision precision)
        : sweeper(layout, precision, best_isa()) {}

    retrograde::Sweeper sweeper;
    proto::Packer packer;
    std::map<int, storage::LayerFile> files;
    /// Caches, keyed by layer and by shard or head. Each is emptied when it grows too large.
    std::map<std::pair<int, retrograde::Stones>, proto::Frames> frames;
    std::map<std::pair<int, retrograde::Stones>, retrograde::Block> blocks;
    std::size_t frame_count = 0;
    std::size_t block_words = 0;
  };

  const retrograde::Block& block(Reading& reading, int layer, retrograde::Stones head) const;
  std::optional<Move> move_keeping(const Position& position, const retrograde::Result& wanted);

  const Game& game_;
  storage::TableEntry table_;
  retrograde::Layout layout_;
  std::unique_ptr<Reading> reading_;
};

}  // namespace firstmove::database
