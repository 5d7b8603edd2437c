// Makes or mends the tablebase of a game whose pieces move: every position with the root's pieces
// or fewer. Its files are the only state, one for each layer.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "jobs/retrograde/retro.h"
#include "solver/retrograde/layer.h"

namespace firstmove::jobs {

/// Rank 0 needs all of that memory itself. Throws InputError if a layer has too
/// many positions to number.
RetroNeeds needs_of(const Game& game, const Position& root);

/// Returns whether the table is whole. Throws SystemError.
bool complete_table(const Game& game, const storage::TableEntry& table, WorkerPool& pool,
                    const RetroHooks& hooks);

}  // namespace firstmove::jobs
