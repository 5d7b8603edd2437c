// What a retrograde analysis has found: its positions, counted by result.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/verdict.h"
#include "solver/retrograde/stones.h"

namespace firstmove::analysis {

/// For a game whose stones stay where they are placed.
struct RetroSummary {
  Verdict root;
  /// By ply from the root. Symmetric images are counted apart.
  std::vector<retrograde::Counts> plies;
  /// The size of the table on disk.
  std::uint64_t bytes = 0;

  [[nodiscard]] retrograde::Counts total() const;
  [[nodiscard]] double bits_per_position() const;
};

/// `layers` has the counts for each number of stones added to the folded root. A ply is a whole
/// turn, so a layer within a turn adds only its finished games.
std::vector<retrograde::Counts> counts_by_ply(const Game& game, const Position& root,
                                              std::span<const retrograde::Counts> layers);

/// For a game whose pieces move, by the pieces that are left.
struct LayersSummary {
  struct Layer {
    /// The pieces of the side to move, and of its opponent.
    int own = 0;
    int other = 0;
    /// `first` is the side to move, whatever its colour.
    retrograde::Counts counts{};
  };

  Verdict root;
  std::vector<Layer> layers;
  /// The size of the table on disk.
  std::uint64_t bytes = 0;

  [[nodiscard]] retrograde::Counts total() const;
};

}  // namespace firstmove::analysis
