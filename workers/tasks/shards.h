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

/// Most of what a shard follows from has its key. So a worker holds what it has made, as far as its
/// memory allows, and those blocks need neither be sent back nor unpacked. Threads share it.
class HeldShards {
 public:
  explicit HeldShards(std::size_t memory) : room_(memory) {}

  /// Returns whether there was room.
  bool put(const Shard& shard, retrograde::Blocks blocks);
  /// What a shard follows from, if it is `held`. It drops what no later shard can ask for.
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
  /// That of the last shard.
  std::unique_ptr<Table> table_;
  /// For a game whose pieces move.
  std::unique_ptr<RowRunner> rows_;
};

}  // namespace firstmove::workers
