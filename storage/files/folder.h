// The store's folder: its format marker, and where its parts lie. RocksDB writes into any folder
// that it is given, so the marker and the lock come first, and it gets a subfolder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace firstmove::storage {

inline constexpr int kFormatVersion = 1;

/// Whether `folder` holds a store; false if one could be made there. Throws InputError if it is
/// something else, and SystemError if it is a store that this release cannot read.
bool holds_store(const std::filesystem::path& folder);

/// Marks a new store as whole. This is the last step in making one.
void write_marker(const std::filesystem::path& folder);

/// Makes the folder if need be. Throws as `holds_store` and `check_space` do.
void make_room_for_store(const std::filesystem::path& folder);
/// Throws SystemError if the disk is nearly full.
void check_space(const std::filesystem::path& folder);
[[noreturn]] void disk_is_full(const std::filesystem::path& folder);

std::filesystem::path rocksdb_folder(const std::filesystem::path& folder);
std::filesystem::path lock_file(const std::filesystem::path& folder);
std::filesystem::path claims_folder(const std::filesystem::path& folder);

/// How many changes have reached the disk. This is kept outside RocksDB, which cannot tell damage
/// to its log from a tail that was never synced.
struct SyncPoint {
  std::uint64_t synced = 0;
  /// At least so many changes are in the sorted files, and so in no live log.
  std::uint64_t flushed = 0;

  friend bool operator==(const SyncPoint&, const SyncPoint&) = default;
};

/// Nothing, if `firstmove.synced` is missing or garbled.
std::optional<SyncPoint> read_synced(const std::filesystem::path& folder);
/// Returns once the file itself is on the disk.
void write_synced(const std::filesystem::path& folder, SyncPoint point);

}  // namespace firstmove::storage
