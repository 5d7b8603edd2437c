// Decides how much of RocksDB's write-ahead log to replay, and whether any synced change is lost.
//
// After a power cut, the unsynced tail of the log can hold zeros, holes or stale bytes. So the log
// is replayed up to its first fault, and must reach the last change that is known to be synced.
#pragma once

#include <rocksdb/db.h>
#include <rocksdb/wal_filter.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "storage/files/folder.h"

namespace firstmove::storage {

/// A record that a writer adds to the log after each sync. It changes no key. It repeats the count
/// in `firstmove.synced`, in case that file is out of date.
rocksdb::WriteBatch sync_note(const std::filesystem::path& folder, std::uint64_t synced);

/// Serves for one opening of the store in `folder`.
class LogRecovery final : public rocksdb::WalFilter {
 public:
  explicit LogRecovery(const std::filesystem::path& folder);

  [[nodiscard]] bool log_is_empty() const { return first_changes_.empty(); }
  [[nodiscard]] rocksdb::WALRecoveryMode mode() const;
  /// The number of synced changes that the opened database lacks.
  [[nodiscard]] std::uint64_t changes_lost(const rocksdb::DB& db) const;

  [[nodiscard]] const char* Name() const override { return "LogRecovery"; }
  void ColumnFamilyLogNumberMap(const std::map<std::uint32_t, std::uint64_t>& oldest_logs,
                                const std::map<std::string, std::uint32_t>& names) override;
  // NOLINTNEXTLINE(google-runtime-int): as RocksDB has it.
  WalProcessingOption LogRecordFound(unsigned long long log, const std::string& name,
                                     const rocksdb::WriteBatch& batch, rocksdb::WriteBatch* other,
                                     bool* changed) override;

 private:
  /// Without this, nothing tells the unsynced tail from the rest, so no fault in the log passes.
  std::optional<SyncPoint> known_;
  std::uint64_t synced_ = 0;
  /// By the number of each log file that is not empty: the change that its first bytes name.
  std::map<std::uint64_t, std::uint64_t> first_changes_;
  std::optional<std::uint64_t> next_change_;
  std::optional<std::uint64_t> last_replayed_;
  bool ended_ = false;
};

}  // namespace firstmove::storage
