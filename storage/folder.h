// The store's folder: its format marker and its writer's lock. RocksDB writes into any folder that
// it is given, so both come first, and it gets a subfolder.
#pragma once

#include <filesystem>

namespace firstmove::storage {

inline constexpr int kFormatVersion = 1;

/// Whether `folder` holds a store; false if one could be made there. Throws InputError if it is
/// something else, and SystemError if it is a store that this release cannot read.
bool holds_store(const std::filesystem::path& folder);

/// Marks a new store as whole. This is the last step in making one.
void write_marker(const std::filesystem::path& folder);

std::filesystem::path rocksdb_folder(const std::filesystem::path& folder);

/// The right to write to a store. The system releases it when its process ends in any way.
class WriterLock {
 public:
  /// Makes the folder if need be. Throws as `holds_store` does, and SystemError if another process
  /// has the lock or the disk is nearly full.
  explicit WriterLock(const std::filesystem::path& folder);
  ~WriterLock();
  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;

 private:
  int file_ = -1;
};

}  // namespace firstmove::storage
