#include "storage/rocksdb/key_value_store.h"

#include <fmt/core.h>
#include <rocksdb/db.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <thread>
#include <utility>

#include "io/descriptor.h"
#include "storage/files/damage.h"
#include "storage/rocksdb/changes.h"
#include "storage/rocksdb/key_filter.h"
#include "storage/rocksdb/rocksdb_settings.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kSecondsBetweenSyncs = 3;

#if ROCKSDB_MAJOR >= 10
using Opened = std::unique_ptr<rocksdb::DB>;
std::unique_ptr<rocksdb::DB> owned(Opened& db) { return std::move(db); }
#else
using Opened = rocksdb::DB*;
std::unique_ptr<rocksdb::DB> owned(Opened db) { return std::unique_ptr<rocksdb::DB>(db); }
#endif

using Files = std::map<std::string, std::uintmax_t>;

Files files_in(const fs::path& folder) {
  Files files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error))
    files[entry.path().filename()] = entry.file_size(error);
  return files;
}

/// Only their names, and the length of the manifest. Any flush or compaction changes that.
Files layout_of(Files files) {
  for (auto& [name, size] : files) size = name.starts_with("MANIFEST") ? size : 0;
  return files;
}

std::unique_ptr<Changes> no_changes(Access access) {
  // What a fast batch commits at once.
  constexpr std::size_t kRoom = std::size_t{4} << 20U;
  return std::make_unique<Changes>(access == Access::write ? kRoom : 1);
}

/// Each short run leaves a small file, and ends before RocksDB gets round to merging them.
void let_compaction_catch_up(rocksdb::DB& db) {
  constexpr int kMostSmallFiles = 3;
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

KeyValueStore::KeyValueStore(fs::path folder, Access access)
    : folder_(std::move(folder)), changes_(no_changes(access)), writing_(no_changes(access)) {
  // A program that links the library may not have done this.
  io::reserve_standard_streams();
  if (access == Access::write) {
    open_to_write();
  } else {
    open_to_read(access);
  }
}

KeyValueStore::~KeyValueStore() {
  if (!lock_) return;
  // Without a flush, every later reader replays the log. If it fails, the log still has it all.
  try {
    lock_->check();
    flush();
    let_compaction_catch_up(*db_);
  } catch (const std::exception&) {
    return;
  }
}

void KeyValueStore::flush() {
  end_commit();
  check(db_->Flush({}), "write to");
  note_all_flushed();
}

void KeyValueStore::note_all_flushed() {
  flushed_ = db_->GetLatestSequenceNumber();
  write_synced(folder_, {flushed_, flushed_});
  synced_at_ = std::time(nullptr);
  unsynced_ = false;
}

void KeyValueStore::sync() {
  end_commit();
  check(db_->SyncWAL(), "write to");
  const std::uint64_t synced = db_->GetLatestSequenceNumber();
  write_synced(folder_, {synced, flushed_});
  rocksdb::WriteBatch note = sync_note(folder_, synced);
  check(db_->Write({}, &note), "write to");
  synced_at_ = std::time(nullptr);
  unsynced_ = false;
  check_space(folder_);
}

void KeyValueStore::open_to_write() {
  const WriterLock& lock = lock_.emplace(folder_);
  // Never beside a marker: a new database would delete the files of a damaged one.
  const bool is_new = !holds_store(folder_);
  auto settings = std::make_unique<RocksDbSettings>(folder_, Access::write);
  // A writer deletes the log once it has replayed it. A reader finds any damage first, while there
  // is still something to salvage.
  if (!is_new && !settings->recovery.log_is_empty()) open_to_read(Access::read);
  db_.reset();
  settings_ = std::move(settings);
  settings_->options.create_if_missing = is_new;
  Opened db{};
  check(rocksdb::DB::Open(settings_->options, lock.way_to_files(), &db), "open");
  db_ = owned(db);
  check_nothing_lost();
  if (is_new) write_marker(folder_);
  note_all_flushed();
}

void KeyValueStore::open_to_read(Access access) {
  if (!holds_store(folder_)) {
    throw InputError(fmt::format("there is no store at '{}'", folder_.string()));
  }
  // A reader misses stored keys if a writer replaces files while it opens, and is not told.
  constexpr int kAttempts = 100;
  const fs::path files = rocksdb_folder(folder_);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    files_ = files_in(files);
    db_.reset();
    settings_ = std::make_unique<RocksDbSettings>(folder_, access);
    Opened db{};
    const rocksdb::Status status = rocksdb::DB::OpenForReadOnly(settings_->options, files, &db);
    db_ = owned(db);
    if (layout_of(files_in(files)) == layout_of(files_)) {
      check(status, "open");
      if (access != Access::salvage) check_nothing_lost();
      return;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(attempt));
  }
  throw SystemError(fmt::format("the store '{}' changes too fast to be opened beside its writer",
                                folder_.string()));
}

void KeyValueStore::check(const rocksdb::Status& status, std::string_view action) const {
  if (status.ok()) return;
  if (status.IsNoSpace()) disk_is_full(folder_);
  if (status.IsCorruption() || status.IsPathNotFound()) {
    throw Damage(fmt::format("the store '{}' is damaged: {}", folder_.string(), status.ToString()));
  }
  throw SystemError(
      fmt::format("cannot {} the store '{}': {}", action, folder_.string(), status.ToString()));
}

void KeyValueStore::check_nothing_lost() const {
  const std::uint64_t lost = settings_->recovery.changes_lost(*db_);
  if (lost == 0) return;
  throw Damage(fmt::format("the store '{}' is damaged: its log has lost at least {} changes",
                           folder_.string(), lost));
}

void KeyValueStore::verify() const {
  const rocksdb::Status status = db_->VerifyChecksum();
  if (status.ok() || layout_of(files_in(rocksdb_folder(folder_))) == layout_of(files_)) {
    check(status, "read");
  } else {
    // RocksDB opens the files anew for that, and a writer has replaced some. A scan reads the files
    // that this reader holds, and checks their blocks too.
    scan("", [](auto /*key*/, auto /*value*/) { return true; });
  }
}

bool KeyValueStore::outdated() const { return files_in(rocksdb_folder(folder_)) != files_; }

std::optional<std::string> KeyValueStore::get(const std::string& key) const {
  if (filter_ && !filter_->may_have(key)) return std::nullopt;
  for (const Changes* changes : {changes_.get(), writing_.get()}) {
    if (const Changes::Value* changed = changes->find(key))
      return std::optional<std::string>(*changed);
  }
  std::string value;
  const rocksdb::Status status = db_->Get({}, key, &value);
  if (status.IsNotFound()) {
    misses_.fetch_add(1, std::memory_order_relaxed);
    return std::nullopt;
  }
  check(status, "read");
  return value;
}

void KeyValueStore::expect_more_look_ups() {
  // A scan passes about so many keys in the time of one miss.
  constexpr std::uint64_t kKeysPerMiss = 32;
  constexpr std::uint64_t kFewMisses = 1024;
  // A filter takes two bytes for each key.
  constexpr std::uint64_t kLeastCapacity = std::uint64_t{1} << 20U;
  constexpr std::uint64_t kMostKeys = std::uint64_t{1} << 27U;
  std::uint64_t keys = 0;
  if ((filter_ && !filter_->crowded()) || misses_ < kFewMisses ||
      !db_->GetIntProperty("rocksdb.estimate-num-keys", &keys) || keys > kMostKeys ||
      misses_ * kKeysPerMiss < keys)
    return;
  commit();
  filter_.reset();
  auto filter =
      std::make_unique<KeyFilter>(lock_ ? std::clamp(2 * keys, kLeastCapacity, kMostKeys) : keys);
  filter->add_all([&](const auto& add) {
    scan("", [&](std::string_view key, std::string_view /*value*/) {
      add(key);
      return true;
    });
  });
  filter_ = std::move(filter);
  misses_ = 0;
}

void KeyValueStore::scan(std::string_view prefix, const Visitor& visit) const {
  rocksdb::ReadOptions options;
  // A scan of everything would only push out what look-ups need.
  options.fill_cache = !prefix.empty();
  const std::unique_ptr<rocksdb::Iterator> entry(db_->NewIterator(options));
  for (entry->Seek(prefix); entry->Valid() && entry->key().starts_with(prefix); entry->Next()) {
    if (!visit(entry->key().ToStringView(), entry->value().ToStringView())) break;
  }
  check(entry->status(), "read");
}

std::optional<std::string> KeyValueStore::last_key(std::string_view prefix) const {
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

void KeyValueStore::put(std::string_view key, std::string_view value) {
  if (filter_) filter_->add(key);
  changes_->set(key, value);
}

void KeyValueStore::erase(std::string_view key) { changes_->set(key, std::nullopt); }

void KeyValueStore::commit() {
  end_commit();
  if (changes_->size() > 0) {
    if (lock_) lock_->check();
    check(changes_->write_to(*db_), "write to");
    note_written();
    changes_->clear();
  }
  sync_if_due();
}

void KeyValueStore::begin_commit() {
  end_commit();
  sync_if_due();
  if (changes_->size() == 0) return;
  if (lock_) lock_->check();
  std::swap(changes_, writing_);
  background_ =
      std::async(std::launch::async, [this] { check(writing_->write_to(*db_), "write to"); });
}

bool KeyValueStore::committing() {
  if (background_.valid() &&
      background_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return true;
  end_commit();
  return false;
}

void KeyValueStore::end_commit() {
  if (!background_.valid()) return;
  background_.get();
  note_written();
  writing_->clear();
}

void KeyValueStore::note_written() {
  // If another writer has come between, it may not have seen what was just written.
  if (lock_) lock_->check();
  unsynced_ = true;
}

void KeyValueStore::sync_if_due() {
  if (unsynced_ && std::time(nullptr) - synced_at_ >= kSecondsBetweenSyncs) sync();
}

void KeyValueStore::commit_if_large() {
  constexpr std::size_t kLarge = 4096;
  if (changes_->size() >= kLarge) commit();
}

}  // namespace firstmove::storage
