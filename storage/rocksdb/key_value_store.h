// The store's RocksDB: ordered keys and values, opened safely. records.h gives them meaning.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "storage/files/folder.h"
#include "storage/files/writer_lock.h"

namespace rocksdb {
class DB;
class Status;
}  // namespace rocksdb

namespace firstmove::storage {

enum class Access : std::uint8_t {
  read,
  write,
  /// Reads what is left of a store whose log is damaged.
  salvage,
};

class RocksDbSettings;

/// Any fault is a SystemError that names the store, and may be a Damage.
class KeyValueStore {
 public:
  /// A writer makes the store if there is none, and holds its lock. A reader needs no lock, writes
  /// nothing, and sees what was committed when it opened.
  KeyValueStore(std::filesystem::path folder, Access access);
  /// Drops what is not committed.
  ~KeyValueStore();
  KeyValueStore(const KeyValueStore&) = delete;
  KeyValueStore& operator=(const KeyValueStore&) = delete;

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
  /// For a caller that makes more changes than memory should hold.
  void commit_if_large();
  /// Makes what is committed outlast a loss of power now.
  void sync();
  /// Moves what is committed from the log into the sorted files.
  void flush();

  /// Reads every block, and checks it.
  void verify() const;
  /// Whether a writer has committed anything since this reader opened.
  [[nodiscard]] bool outdated() const;

 private:
  void open_to_read(Access access);
  void open_to_write();
  void note_all_flushed();
  void check_nothing_lost() const;
  void check(const rocksdb::Status& status, std::string_view action) const;

  std::filesystem::path folder_;
  std::optional<WriterLock> lock_;
  std::unique_ptr<RocksDbSettings> settings_;
  std::unique_ptr<rocksdb::DB> db_;
  /// The files and their sizes just before a reader opened.
  std::map<std::string, std::uintmax_t> files_;
  std::unordered_map<std::string, std::optional<std::string>> changes_;
  std::uint64_t flushed_ = 0;
  std::int64_t synced_at_ = 0;
  bool unsynced_ = false;
};

}  // namespace firstmove::storage
