#include "storage/rocksdb/rocksdb_settings.h"

#include <rocksdb/cache.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/slice_transform.h>
#include <rocksdb/table.h>

#include <cstdarg>

#include "storage/rocksdb/file_system.h"

namespace firstmove::storage {
namespace {

constexpr std::size_t kWriteBuffer = std::size_t{16} << 20U;
constexpr std::size_t kBlockCache = std::size_t{32} << 20U;
/// The threads of a batch of queries then seldom wait for each other.
constexpr int kCacheShardBits = 4;

/// Faults reach the user as errors, and a reader must leave no log file behind.
class SilentLogger final : public rocksdb::Logger {
 public:
  using Logger::Logv;
  void Logv(const char* /*format*/, va_list /*arguments*/) override {}
};

}  // namespace

RocksDbSettings::RocksDbSettings(const std::filesystem::path& folder, Access access)
    : recovery(folder),
      environment_(rocksdb::NewCompositeEnv(make_file_system(access == Access::write))) {
  options.env = environment_.get();
  options.info_log = std::make_shared<SilentLogger>();
  // With zstd the store is smaller, but a look-up takes twice as long.
  options.compression = rocksdb::kLZ4Compression;
  options.write_buffer_size = kWriteBuffer;
  options.memtable_whole_key_filtering = true;
  options.memtable_prefix_bloom_size_ratio = 0.05;
  // A commit's keys are sorted, so each insertion goes on from the last of its kind of record.
  options.memtable_insert_with_hint_prefix_extractor.reset(rocksdb::NewCappedPrefixTransform(1));
  // Nine tenths of the facts then lie in the last level, which has no filters to crowd the cache.
  options.level_compaction_dynamic_level_bytes = true;
  options.max_bytes_for_level_base = 2 * kWriteBuffer;
  options.optimize_filters_for_hits = true;
  options.max_file_opening_threads = 1;
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;
  const bool salvage = access == Access::salvage;
  options.wal_recovery_mode =
      salvage ? rocksdb::WALRecoveryMode::kSkipAnyCorruptedRecords : recovery.mode();
  options.wal_filter = salvage ? nullptr : &recovery;

  // Indexes and filters are partitioned and cached, so that memory stays flat as the store grows.
  rocksdb::BlockBasedTableOptions table;
  table.block_cache = rocksdb::NewLRUCache(kBlockCache, kCacheShardBits);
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
