// Moves the codes of a game whose pieces move between the ranks' rows and the shards of a layer's
// file. Rows and shards are each dealt to the ranks in turn.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "proto/bundle.h"
#include "solver/retrograde/layer.h"
#include "workers/retrograde/archive.h"

namespace firstmove::workers {

/// A finished layer that captures lead to. Each rank holds its own shards, still packed, and lends
/// them to the others. All ranks must call the constructor and `borrow` together.
class LowerLayer {
 public:
  LowerLayer(Team& team, const Archive& archive, retrograde::Force force, int number);
  ~LowerLayer();
  LowerLayer(const LowerLayer&) = delete;
  LowerLayer& operator=(const LowerLayer&) = delete;

  /// Fetches all that `after_captures` needs for these sets of pieces, in place of the last loan.
  void borrow(std::span<const Squares> pieces);
  /// The rows of `homes_after_captures`, one after another. Threads may call it together.
  [[nodiscard]] std::vector<retrograde::Code> after_captures(Squares pieces,
                                                             proto::Packer& packer) const;

 private:
  Team& team_;
  retrograde::Layer layer_;
  Topic own_;
  Topic borrowed_;
};

/// Writes a solved layer's file. `codes` has this rank's rows, and `counts` is the whole layer's.
/// All ranks must call it together.
void store_layer(Team& team, Archive& archive, const retrograde::Layer& layer, int number,
                 std::span<const retrograde::Code> codes, const retrograde::Counts& counts);

}  // namespace firstmove::workers
