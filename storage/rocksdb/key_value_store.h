// The store's RocksDB: ordered keys and values, opened safely. records.h gives them meaning.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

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

class Changes;
class KeyFilter;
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

  /// Makes a filter of all keys, once look-ups of absent keys have taken longer than that will. No
  /// other thread may use the store meanwhile.
  void expect_more_look_ups();

  void put(std::string_view key, std::string_view value);
  void erase(std::string_view key);

  /// Writes all changes at once. They outlast this process from then on, and a loss of power from
  /// a few seconds later.
  void commit();
  /// The same on another thread. Changes may go on, and are left to the next commit.
  void begin_commit();
  /// Whether that thread is still at work. Throws if it has failed.
  [[nodiscard]] bool committing();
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
  /// Waits for the commit that was begun, if there is one.
  void end_commit();
  void note_written();
  void sync_if_due();
  void note_all_flushed();
  void check_nothing_lost() const;
  void check(const rocksdb::Status& status, std::string_view action) const;

  std::filesystem::path folder_;
  std::optional<WriterLock> lock_;
  std::unique_ptr<RocksDbSettings> settings_;
  std::unique_ptr<rocksdb::DB> db_;
  /// The files and their sizes just before a reader opened.
  std::map<std::string, std::uintmax_t> files_;
  std::unique_ptr<Changes> changes_;
  /// The changes that `background_` is writing.
  std::unique_ptr<Changes> writing_;
  std::future<void> background_;
  /// If there is one, it has every key, committed or not.
  std::unique_ptr<KeyFilter> filter_;
  /// The look-ups since the last filter was made for which RocksDB found nothing.
  mutable std::atomic<std::uint64_t> misses_ = 0;
  std::uint64_t flushed_ = 0;
  std::int64_t synced_at_ = 0;
  bool unsynced_ = false;
};

}  // namespace firstmove::storage
