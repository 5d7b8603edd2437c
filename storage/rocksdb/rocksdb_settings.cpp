#include "storage/rocksdb/rocksdb_settings.h"

#include <rocksdb/cache.h>
#include <rocksdb/file_system.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/table.h>
#include <rocksdb/write_batch.h>

#include <cstdarg>
#include <cstring>

namespace firstmove::storage {
namespace {

constexpr std::size_t kWriteBuffer = std::size_t{16} << 20U;
constexpr std::size_t kBlockCache = std::size_t{32} << 20U;

/// Faults reach the user as errors, and a reader must leave no log file behind.
class SilentLogger final : public rocksdb::Logger {
 public:
  using Logger::Logv;
  void Logv(const char* /*format*/, va_list /*arguments*/) override {}
};

/// The store has a lock of its own. RocksDB's fails on Lustre without locks, and on NFS it would
/// stay with a writer that has been replaced.
class WithoutLocks final : public rocksdb::FileSystemWrapper {
 public:
  WithoutLocks() : FileSystemWrapper(FileSystem::Default()) {}

  [[nodiscard]] const char* Name() const override { return "WithoutLocks"; }
  rocksdb::IOStatus LockFile(const std::string& /*name*/, const rocksdb::IOOptions& /*options*/,
                             rocksdb::FileLock** lock,
                             rocksdb::IODebugContext* /*debug*/) override {
    *lock = &nothing_;
    return {};
  }
  rocksdb::IOStatus UnlockFile(rocksdb::FileLock* /*lock*/, const rocksdb::IOOptions& /*options*/,
                               rocksdb::IODebugContext* /*debug*/) override {
    return {};
  }

 private:
  rocksdb::FileLock nothing_;
};

/// RocksDB takes zeros in its log for unused room, and skips them. Then some changes are missing.
class GapFinder final : public rocksdb::WalFilter {
 public:
  [[nodiscard]] const char* Name() const override { return "GapFinder"; }

  // NOLINTNEXTLINE(google-runtime-int): as RocksDB has it.
  WalProcessingOption LogRecordFound(unsigned long long /*log*/, const std::string& /*name*/,
                                     const rocksdb::WriteBatch& batch,
                                     rocksdb::WriteBatch* /*other*/, bool* /*changed*/) override {
    // A batch begins with the number of its first change.
    std::uint64_t first = 0;
    std::memcpy(&first, batch.Data().data(), sizeof first);
    const bool follows = next_ == 0 || first == next_;
    next_ = first + batch.Count();
    return follows ? WalProcessingOption::kContinueProcessing
                   : WalProcessingOption::kCorruptedRecord;
  }

 private:
  std::uint64_t next_ = 0;
};

}  // namespace

RocksDbSettings::RocksDbSettings(bool salvage)
    : environment_(rocksdb::NewCompositeEnv(std::make_shared<WithoutLocks>())),
      gaps_(salvage ? nullptr : std::make_unique<GapFinder>()) {
  options.env = environment_.get();
  options.info_log = std::make_shared<SilentLogger>();
  // With zstd the store is smaller, but a look-up takes twice as long.
  options.compression = rocksdb::kLZ4Compression;
  options.write_buffer_size = kWriteBuffer;
  options.memtable_whole_key_filtering = true;
  options.memtable_prefix_bloom_size_ratio = 0.05;
  // Nine tenths of the facts then lie in the last level, which has no filters to crowd the cache.
  options.level_compaction_dynamic_level_bytes = true;
  options.max_bytes_for_level_base = 2 * kWriteBuffer;
  options.optimize_filters_for_hits = true;
  options.max_file_opening_threads = 1;
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;
  // A killed writer may leave half a record at the end of the log. The default mode would also
  // pass over damage in the middle, and drop all that follows it.
  options.wal_recovery_mode = salvage ? rocksdb::WALRecoveryMode::kSkipAnyCorruptedRecords
                                      : rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;
  options.wal_filter = gaps_.get();

  // Indexes and filters are partitioned and cached, so that memory stays flat as the store grows.
  rocksdb::BlockBasedTableOptions table;
  table.block_cache = rocksdb::NewLRUCache(kBlockCache, 0);
  // A newer RocksDB would write files that an older one cannot read.
  table.format_version = 5;
  table.block_size = 2048;
  table.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));
  table.index_type = rocksdb::BlockBasedTableOptions::kTwoLevelIndexSearch;
  table.index_block_restart_interval = 8;
  table.partition_filters = true;
  table.cache_index_and_filter_blocks = true;
  table.pin_l0_filter_and_index_blocks_in_cache = true;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
}

RocksDbSettings::~RocksDbSettings() = default;

}  // namespace firstmove::storage
