// A worker's part in a retrograde analysis.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "proto/bundle.h"
#include "workers/protocol/messages.h"

namespace firstmove::workers {

/// Keeps the blocks that this worker has made, as far as its memory allows. Most of a shard's input
/// has the shard's own key, so the next stage need not send or unpack those blocks. Threads share
/// it.
class HeldShards {
 public:
  explicit HeldShards(std::size_t memory) : room_(memory) {}

  /// Returns whether there was room.
  bool put(const Shard& shard, retrograde::Blocks blocks);
  /// The kept input of a shard that is `held`. Drops the blocks that no later shard can ask for.
  retrograde::Blocks take(const Shard& shard);

 private:
  std::mutex mutex_;
  std::size_t room_;
  /// By stage and key.
  std::map<std::pair<std::uint64_t, retrograde::Stones>, retrograde::Blocks> shards_;
};

class RowRunner;

/// For one thread.
class ShardRunner {
 public:
  ShardRunner(const Game& game, Isa isa, HeldShards& held);
  ~ShardRunner();
  ShardRunner(const ShardRunner&) = delete;
  ShardRunner& operator=(const ShardRunner&) = delete;

  /// Throws SystemError if a bundle is damaged.
  ShardResult run(const Shard& shard);

 private:
  class Table;

  const Game& game_;
  Isa isa_;
  HeldShards& held_;
  /// The tablebase of the last shard.
  std::unique_ptr<Table> table_;
  /// For a game whose pieces move.
  std::unique_ptr<RowRunner> rows_;
};

}  // namespace firstmove::workers
