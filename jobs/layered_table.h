// Makes or mends the table of a game whose pieces move: every position with the root's pieces or
// fewer. Its files are the only state, one for each layer.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "jobs/retro.h"
#include "solver/layered/layer.h"

namespace firstmove::jobs {

/// A layer's codes are stored in pieces of this size, each a shard with one block.
inline constexpr std::size_t kCodesPerShard = std::size_t{1} << 15U;
constexpr retrograde::Stones shard_with(std::size_t slot) { return {0, slot / kCodesPerShard}; }

/// In the order of the table's files. The game must have a Material.
std::vector<layered::Force> layers_of(const Game& game, const Position& root);

/// Its memory is all on rank 0, which cannot do with less. Throws InputError if a layer has too
/// many positions to number.
RetroNeeds needs_of(const Game& game, const Position& root);

/// Returns whether the table is whole. Throws SystemError.
bool complete_table(const Game& game, const storage::TableEntry& table, Crew& crew,
                    const RetroHooks& hooks);

}  // namespace firstmove::jobs
