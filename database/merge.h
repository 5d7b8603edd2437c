// Merges stores, if all their proofs and retrograde tables agree.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "storage/admin/merging.h"

namespace firstmove::database {

/// Adds each store to `target`, which it makes if need be. If any two proofs or tables disagree, it
/// throws Contradiction and the target is as it was. `reading` may be Access::salvage.
std::vector<storage::Merged> merge_stores(std::span<const std::filesystem::path> sources,
                                          const std::filesystem::path& target,
                                          storage::Access reading = storage::Access::read);

}  // namespace firstmove::database
