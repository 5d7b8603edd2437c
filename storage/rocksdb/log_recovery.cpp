#include "storage/rocksdb/log_recovery.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>
#include <string_view>

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;

/// Empty if the file has gone: a writer removes each log that it has flushed.
std::string contents_of(const fs::path& file) {
  std::ostringstream contents;
  contents << std::ifstream(file, std::ios::binary).rdbuf();
  return std::move(contents).str();
}

/// It names the database, since stale bytes may come from another store's log.
std::string note_tag(const fs::path& folder) {
  return fmt::format("synced {} ", contents_of(rocksdb_folder(folder) / "IDENTITY"));
}

/// Searches the bytes themselves, as RocksDB would drop the notes that follow a fault.
std::uint64_t highest_note(std::string_view log, std::string_view tag) {
  constexpr std::size_t kDigits = 20;
  std::uint64_t highest = 0;
  for (std::size_t at = 0; (at = log.find(tag)) != std::string_view::npos;) {
    log.remove_prefix(at + tag.size());
    const std::string count(log.substr(0, kDigits));
    if (log.starts_with(count + count))
      highest = std::max<std::uint64_t>(highest, std::strtoull(count.c_str(), nullptr, 10));
  }
  return highest;
}

/// A batch begins with the number of its first change.
std::uint64_t first_change_of(std::string_view batch) {
  std::uint64_t first = 0;
  std::memcpy(&first, batch.data(), std::min(batch.size(), sizeof first));
  return first;
}

}  // namespace

rocksdb::WriteBatch sync_note(const fs::path& folder, std::uint64_t synced) {
  rocksdb::WriteBatch note;
  // The count stands twice, as the note may be damaged too.
  note.PutLogData(fmt::format("{0}{1:020}{1:020}", note_tag(folder), synced));
  return note;
}

LogRecovery::LogRecovery(const fs::path& folder)
    : known_(read_synced(folder)), synced_(known_.value_or(SyncPoint{}).synced) {
  constexpr std::size_t kRecordHeader = 7;
  std::error_code none;
  for (const fs::directory_entry& entry : fs::directory_iterator(rocksdb_folder(folder), none)) {
    const std::string log = entry.path().extension() == ".log" ? contents_of(entry.path()) : "";
    if (log.empty()) continue;
    synced_ = std::max(synced_, highest_note(log, note_tag(folder)));
    first_changes_[std::strtoull(entry.path().filename().c_str(), nullptr, 10)] =
        first_change_of(std::string_view(log).substr(std::min(log.size(), kRecordHeader)));
  }
}

rocksdb::WALRecoveryMode LogRecovery::mode() const {
  // The second mode allows only half a record at the end, which a killed writer may leave.
  return known_ ? rocksdb::WALRecoveryMode::kPointInTimeRecovery
                : rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;
}

std::uint64_t LogRecovery::changes_lost(const rocksdb::DB& db) const {
  // RocksDB's own count can come from its manifest, and so be ahead of a damaged log.
  const std::uint64_t reached = last_replayed_.value_or(db.GetLatestSequenceNumber());
  return synced_ - std::min(synced_, reached);
}

void LogRecovery::ColumnFamilyLogNumberMap(
    const std::map<std::uint32_t, std::uint64_t>& oldest_logs,
    const std::map<std::string, std::uint32_t>& /*names*/) {
  const auto oldest = first_changes_.lower_bound(oldest_logs.at(0));
  if (oldest != first_changes_.end()) next_change_ = oldest->second;
}

// RocksDB skips zeros in silence and accepts any record with a good checksum, even from an old log.
// Only the numbers of the changes show that.
LogRecovery::WalProcessingOption LogRecovery::LogRecordFound(
    unsigned long long /*log*/,  // NOLINT(google-runtime-int)
    const std::string& /*name*/, const rocksdb::WriteBatch& batch, rocksdb::WriteBatch* /*other*/,
    bool* /*changed*/) {
  const std::uint64_t first = first_change_of(batch.Data());
  // A writer beside this reader has just written the first record.
  if (!next_change_) next_change_ = first;
  ended_ = ended_ || first != next_change_ || (known_ && first <= known_->flushed);
  if (ended_) {
    return known_ ? WalProcessingOption::kIgnoreCurrentRecord
                  : WalProcessingOption::kCorruptedRecord;
  }
  next_change_ = first + batch.Count();
  last_replayed_ = first + batch.Count() - 1;
  return WalProcessingOption::kContinueProcessing;
}

}  // namespace firstmove::storage
