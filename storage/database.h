// The store's RocksDB: ordered keys and values, opened safely. records.h gives them meaning.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "storage/folder.h"

namespace rocksdb {
class DB;
class Status;
}  // namespace rocksdb

namespace firstmove::storage {

enum class Access : std::uint8_t { read, write };

/// Any fault is a SystemError that names the store.
class Database {
 public:
  /// A writer makes the store if there is none, and holds its lock. A reader needs no lock, writes
  /// nothing, and sees what was committed when it opened.
  Database(std::filesystem::path folder, Access access);
  /// Drops what is not committed.
  ~Database();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  /// Sees uncommitted changes too.
  [[nodiscard]] std::optional<std::string> get(const std::string& key) const;

  /// Visits the committed keys that start with `prefix`, in order, while `visit` returns true.
  using Visitor = std::function<bool(std::string_view key, std::string_view value)>;
  void scan(std::string_view prefix, const Visitor& visit) const;
  /// The greatest committed key that starts with `prefix`, whose last byte must not be 0xff.
  [[nodiscard]] std::optional<std::string> last_key(std::string_view prefix) const;

  void put(std::string key, std::string value);
  void erase(std::string key);

  /// Writes all changes at once. They outlast this process from then on, and a loss of power from
  /// a few seconds later.
  void commit();

 private:
  void open_to_read();
  void open_to_write();
  void check(const rocksdb::Status& status, std::string_view action) const;

  std::filesystem::path folder_;
  std::optional<WriterLock> lock_;
  std::unique_ptr<rocksdb::DB> db_;
  std::unordered_map<std::string, std::optional<std::string>> changes_;
  std::int64_t synced_at_ = 0;
  bool unsynced_ = false;
};

}  // namespace firstmove::storage
