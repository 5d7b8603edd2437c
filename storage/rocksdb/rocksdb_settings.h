// How the store has RocksDB lay out, cache and recover its files.
#pragma once

#include <rocksdb/options.h>

#include <filesystem>
#include <memory>

#include "storage/rocksdb/key_value_store.h"
#include "storage/rocksdb/log_recovery.h"

namespace firstmove::storage {

/// Serves for one opening, and must outlive the database.
class RocksDbSettings {
 public:
  RocksDbSettings(const std::filesystem::path& folder, Access access);
  ~RocksDbSettings();
  RocksDbSettings(const RocksDbSettings&) = delete;
  RocksDbSettings& operator=(const RocksDbSettings&) = delete;

  rocksdb::Options options;
  LogRecovery recovery;

 private:
  std::unique_ptr<rocksdb::Env> environment_;
};

}  // namespace firstmove::storage
