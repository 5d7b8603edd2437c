// Where a store keeps the latest guide of each game. A guide has a file of its own: megabytes that
// change every few seconds would crowd the facts out of RocksDB's log and cache, and damage to them
// would put the facts out of reach.
#pragma once

#include <filesystem>
#include <string>

namespace firstmove::storage {

std::filesystem::path guides_folder(const std::filesystem::path& store);
/// `game` is a canonical name.
std::filesystem::path guide_file(const std::filesystem::path& store, std::string game);

/// Copies the guides of the games for which the second store has none.
void copy_guides(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace firstmove::storage
