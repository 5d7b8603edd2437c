// What a retrograde analysis has found: its positions, counted by result.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/verdict.h"
#include "solver/retrograde/layer.h"
#include "solver/retrograde/rank_use.h"
#include "solver/retrograde/stones.h"

namespace firstmove::analysis {

struct RetroSummary {
  Verdict root;
  /// Where stones stay as they are placed, these are by ply from the root, with symmetric images
  /// counted apart. Where pieces move, they go with `forces`, and `first` is the side to move.
  std::vector<retrograde::Counts> counts;
  /// The size of the table on disk.
  std::uint64_t bytes = 0;
  /// The pieces of the side to move, and of its opponent. Empty unless pieces move.
  std::vector<retrograde::Force> forces{};
  /// Empty unless the command ran under MPI.
  std::vector<retrograde::RankUse> ranks{};
};

/// `layers` has the counts for each number of stones added to the folded root. A ply is a whole
/// turn, so a layer within a turn adds only its finished games.
std::vector<retrograde::Counts> counts_by_ply(const Game& game, const Position& root,
                                              std::span<const retrograde::Counts> layers);

}  // namespace firstmove::analysis
