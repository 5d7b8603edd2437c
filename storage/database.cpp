#include "storage/database.h"

#include <fmt/core.h>
#include <rocksdb/cache.h>
#include <rocksdb/db.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/table.h>

#include <chrono>
#include <cstdarg>
#include <ctime>
#include <map>
#include <thread>
#include <utility>

#include "solver/error.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kWriteBuffer = std::size_t{16} << 20U;
constexpr std::size_t kBlockCache = std::size_t{32} << 20U;
constexpr std::int64_t kSecondsBetweenSyncs = 5;

/// Faults reach the user as errors, and a reader must leave no log file behind.
class SilentLogger final : public rocksdb::Logger {
 public:
  using Logger::Logv;
  void Logv(const char* /*format*/, va_list /*arguments*/) override {}
};

rocksdb::Options make_options() {
  rocksdb::Options options;
  options.info_log = std::make_shared<SilentLogger>();
  options.compression = rocksdb::kZSTD;
  options.write_buffer_size = kWriteBuffer;
  options.memtable_whole_key_filtering = true;
  options.memtable_prefix_bloom_size_ratio = 0.05;
  options.max_file_opening_threads = 1;
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;
  // A killed writer may leave half a record at the end of the log. The default mode would also
  // pass over damage in the middle, and drop all that follows it.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;

  // Indexes and filters are partitioned and cached, so that memory stays flat as the store grows.
  rocksdb::BlockBasedTableOptions table;
  table.block_cache = rocksdb::NewLRUCache(kBlockCache, 0);
  table.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));
  table.index_type = rocksdb::BlockBasedTableOptions::kTwoLevelIndexSearch;
  table.partition_filters = true;
  table.cache_index_and_filter_blocks = true;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  return options;
}

/// The files of a database, and the length of its manifest. Any flush or compaction changes it.
std::map<std::string, std::uintmax_t> layout_of(const fs::path& folder) {
  std::map<std::string, std::uintmax_t> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename();
    files[name] = name.starts_with("MANIFEST") ? entry.file_size(error) : 0;
  }
  return files;
}

/// Each short run leaves a small file, and ends before RocksDB gets round to merging them.
void let_compaction_catch_up(rocksdb::DB& db) {
  constexpr int kMostSmallFiles = 8;
  std::string files;
  std::uint64_t pending = 0;
  std::uint64_t running = 0;
  std::uint64_t errors = 0;
  while (db.GetProperty("rocksdb.num-files-at-level0", &files) &&
         std::stoi(files) > kMostSmallFiles &&
         db.GetIntProperty("rocksdb.compaction-pending", &pending) &&
         db.GetIntProperty("rocksdb.num-running-compactions", &running) &&
         db.GetIntProperty("rocksdb.background-errors", &errors) && pending + running > 0 &&
         errors == 0) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

}  // namespace

Database::Database(fs::path folder, Access access) : folder_(std::move(folder)) {
  if (access == Access::write) {
    open_to_write();
  } else {
    open_to_read();
  }
}

Database::~Database() {
  if (!lock_) return;
  // Without a flush, every later reader replays the log. If it fails, the log still has it all.
  if (db_->Flush({}).ok()) let_compaction_catch_up(*db_);
}

void Database::open_to_write() {
  lock_.emplace(folder_);
  rocksdb::Options options = make_options();
  // Never beside a marker: a new database would delete the files of a damaged one.
  options.create_if_missing = !holds_store(folder_);
  rocksdb::DB* db = nullptr;
  check(rocksdb::DB::Open(options, rocksdb_folder(folder_), &db), "open");
  db_.reset(db);
  if (options.create_if_missing) write_marker(folder_);
  synced_at_ = std::time(nullptr);
}

void Database::open_to_read() {
  if (!holds_store(folder_)) {
    throw InputError(fmt::format("there is no store at '{}'", folder_.string()));
  }
  // A reader misses stored keys if a writer replaces files while it opens, and is not told.
  constexpr int kAttempts = 100;
  const fs::path files = rocksdb_folder(folder_);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const auto before = layout_of(files);
    rocksdb::DB* db = nullptr;
    const rocksdb::Status status = rocksdb::DB::OpenForReadOnly(make_options(), files, &db);
    db_.reset(db);
    if (layout_of(files) == before) {
      check(status, "open");
      return;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(attempt));
  }
  throw SystemError(fmt::format("the store '{}' changes too fast to be opened beside its writer",
                                folder_.string()));
}

void Database::check(const rocksdb::Status& status, std::string_view action) const {
  if (status.ok()) return;
  throw SystemError(
      fmt::format("cannot {} the store '{}': {}", action, folder_.string(), status.ToString()));
}

std::optional<std::string> Database::get(const std::string& key) const {
  if (const auto changed = changes_.find(key); changed != changes_.end()) return changed->second;
  std::string value;
  const rocksdb::Status status = db_->Get({}, key, &value);
  if (status.IsNotFound()) return std::nullopt;
  check(status, "read");
  return value;
}

void Database::scan(std::string_view prefix, const Visitor& visit) const {
  const std::unique_ptr<rocksdb::Iterator> entry(db_->NewIterator({}));
  for (entry->Seek(prefix); entry->Valid() && entry->key().starts_with(prefix); entry->Next()) {
    if (!visit(entry->key().ToStringView(), entry->value().ToStringView())) break;
  }
  check(entry->status(), "read");
}

std::optional<std::string> Database::last_key(std::string_view prefix) const {
  std::string end(prefix);
  ++end.back();
  const rocksdb::Slice bound(end);
  rocksdb::ReadOptions options;
  options.iterate_upper_bound = &bound;
  const std::unique_ptr<rocksdb::Iterator> entry(db_->NewIterator(options));
  entry->SeekToLast();
  check(entry->status(), "read");
  if (!entry->Valid() || !entry->key().starts_with(prefix)) return std::nullopt;
  return entry->key().ToString();
}

void Database::put(std::string key, std::string value) {
  changes_.insert_or_assign(std::move(key), std::move(value));
}

void Database::erase(std::string key) { changes_.insert_or_assign(std::move(key), std::nullopt); }

void Database::commit() {
  if (!changes_.empty()) {
    rocksdb::WriteBatch batch;
    for (const auto& [key, value] : changes_) {
      check(value ? batch.Put(key, *value) : batch.Delete(key), "write to");
    }
    check(db_->Write({}, &batch), "write to");
    changes_.clear();
    unsynced_ = true;
  }
  if (unsynced_ && std::time(nullptr) - synced_at_ >= kSecondsBetweenSyncs) {
    check(db_->SyncWAL(), "write to");
    synced_at_ = std::time(nullptr);
    unsynced_ = false;
  }
}

}  // namespace firstmove::storage
