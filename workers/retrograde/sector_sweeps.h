// A rank's share of the tablebase of a game that adds stones.
//
// A *level* holds the sectors with the same number of stones. The forward sweep goes up through the
// levels, and each sector sends seeds to the owners of the sectors above it. The backward sweep
// comes down again, and each sector sends answers to the owners of the sectors that seeded it. The
// ranks wait for each other only at the end of a level.
#pragma once

#include "workers/retrograde/archive.h"

namespace firstmove::workers {

/// Throws Cancelled, JournalsDamaged and SystemError.
void sweep_sectors(Team& team, Archive& archive);

}  // namespace firstmove::workers
