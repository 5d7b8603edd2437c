// A worker's part in the analysis of a game whose pieces move: one pass over some rows of a layer.
// The rows travel as a shard, and the worker keeps nothing afterwards.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solver/retrograde/pass.h"
#include "workers/protocol/messages.h"

namespace firstmove::workers {

/// Each string has what retrograde::Pass::Row has, for one row after another.
struct Rows {
  retrograde::Force force;
  Plies ply = 0;
  std::vector<std::uint32_t> numbers{};
  std::string codes{};
  std::string parents{};
  std::string lower{};
};

Shard shard_of(Rows rows);

/// Its result's `kept` has the rows' parents, and then a byte for each row: the ply that it is due.
std::vector<retrograde::Slot> slots_in(const ShardResult& result);

/// For one thread.
class RowRunner {
 public:
  /// Throws SystemError.
  ShardResult run(const Material& material, const Shard& shard);

 private:
  /// The passes of the last two layers, since a layer and its twin take turns.
  std::vector<retrograde::Pass> passes_;
};

}  // namespace firstmove::workers
