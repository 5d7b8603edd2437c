// How the store has RocksDB lay out, cache and recover its files.
#pragma once

#include <rocksdb/options.h>
#include <rocksdb/wal_filter.h>

#include <cstdint>
#include <memory>
#include <string>

namespace firstmove::storage {

/// It must outlive the database, and serves to open only one.
class RocksDbSettings {
 public:
  /// To `salvage` is to pass over the damaged parts of the log.
  explicit RocksDbSettings(bool salvage);
  ~RocksDbSettings();
  RocksDbSettings(const RocksDbSettings&) = delete;
  RocksDbSettings& operator=(const RocksDbSettings&) = delete;

  rocksdb::Options options;

 private:
  std::unique_ptr<rocksdb::Env> environment_;
  std::unique_ptr<rocksdb::WalFilter> gaps_;
};

}  // namespace firstmove::storage
