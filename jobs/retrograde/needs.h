// What a tablebase will take, before it is made.
#pragma once

#include "solver/game.h"

namespace firstmove::jobs {

/// In bytes, by rule of thumb.
struct RetroNeeds {
  /// What the ranks must hold between them, and cannot put on disk.
  double memory = 0;
  /// The disk space at its peak, and the size of the finished tablebase.
  double disk = 0;
  double table = 0;
};

/// Throws InputError if the game has no retrograde analysis, or far too many positions.
RetroNeeds needs_of(const Game& game, const Position& root, Precision precision, int ranks,
                    int sector_cells);

}  // namespace firstmove::jobs
