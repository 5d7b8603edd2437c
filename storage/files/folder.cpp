#include "storage/files/folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>

#include "io/descriptor.h"
#include "solver/core/error.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMarker = "firstmove.format";
constexpr std::string_view kMarkerDraft = "firstmove.format.new";
constexpr std::string_view kLock = "firstmove.lock";
constexpr std::string_view kClaims = "writers";
constexpr std::string_view kSynced = "firstmove.synced";
constexpr std::string_view kRocksDb = "rocksdb";
constexpr std::string_view kMarkerText = "firstmove store, format ";

[[noreturn]] void fail(std::string_view action, const fs::path& folder, std::error_code error) {
  throw SystemError(
      fmt::format("cannot {} the store '{}': {}", action, folder.string(), error.message()));
}

void check_marker(const fs::path& folder) {
  if (access((folder / kMarker).c_str(), R_OK) != 0)
    fail("read", folder, {errno, std::generic_category()});
  std::string line;
  std::getline(std::ifstream(folder / kMarker), line);
  if (line == fmt::format("{}{}", kMarkerText, kFormatVersion)) return;
  if (!line.starts_with(kMarkerText)) {
    throw SystemError(
        fmt::format("the store '{}' has a damaged {} file", folder.string(), kMarker));
  }
  throw SystemError(fmt::format("the store '{}' has format {}, and this release reads format {}",
                                folder.string(), line.substr(kMarkerText.size()), kFormatVersion));
}

/// Empty, or holding only what a writer leaves if it dies while it makes a store.
bool is_vacant(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  if (error) fail("read", folder, error);
  return std::all_of(begin(entries), end(entries), [&](const fs::directory_entry& entry) {
    const fs::path name = entry.path().filename();
    return (name == kLock || name == kClaims || name == kRocksDb || name == kMarkerDraft ||
            name == kMarker) &&
           fs::exists(folder / kLock);
  });
}

}  // namespace

bool holds_store(const fs::path& folder) {
  std::error_code error;
  const fs::file_status status = fs::status(folder, error);
  if (status.type() == fs::file_type::not_found) return false;
  if (error) fail("read", folder, error);
  if (!fs::is_directory(status)) {
    throw InputError(fmt::format("'{}' is a file, and a store is a folder", folder.string()));
  }
  if (fs::exists(folder / kMarker, error)) {
    check_marker(folder);
    return true;
  }
  if (is_vacant(folder)) return false;
  throw InputError(
      fmt::format("the folder '{}' is not a firstmove store and is not empty, so it is left alone",
                  folder.string()));
}

void write_marker(const fs::path& folder) {
  const fs::path draft = folder / kMarkerDraft;
  const io::Descriptor file(draft, O_WRONLY | O_CREAT | O_TRUNC);
  file.append(fmt::format("{}{}\n", kMarkerText, kFormatVersion));
  file.sync();
  std::error_code error;
  fs::rename(draft, folder / kMarker, error);
  if (error) fail("make", folder, error);
}

fs::path rocksdb_folder(const fs::path& folder) { return folder / kRocksDb; }

fs::path lock_file(const fs::path& folder) { return folder / kLock; }

fs::path claims_folder(const fs::path& folder) { return folder / kClaims; }

void make_room_for_store(const fs::path& folder) {
  if (!holds_store(folder)) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) fail("make", folder, error);
  }
  check_space(folder);
}

// RocksDB can abort the process if it opens on a full disk.
void check_space(const fs::path& folder) {
  constexpr std::uintmax_t kLeastFree = std::uintmax_t{16} << 20U;
  std::error_code error;
  const fs::space_info space = fs::space(folder, error);
  if (!error && space.available < kLeastFree) disk_is_full(folder);
}

void disk_is_full(const fs::path& folder) {
  throw SystemError(
      fmt::format("the disk of the store '{}' is full. {}", folder.string(), io::kAfterFullDisk));
}

std::optional<SyncPoint> read_synced(const fs::path& folder) {
  // Each count stands twice, as a reader may catch the writer halfway. The second line is optional.
  std::ifstream file(folder / kSynced);
  const auto read_count = [&]() -> std::optional<std::uint64_t> {
    std::uint64_t count = 0;
    std::uint64_t again = 0;
    return file >> count >> again && count == again ? std::optional(count) : std::nullopt;
  };
  const std::optional<std::uint64_t> synced = read_count();
  if (!synced) return std::nullopt;
  return SyncPoint{*synced, read_count().value_or(0)};
}

void write_synced(const fs::path& folder, SyncPoint point) {
  if (read_synced(folder) == point) return;
  const io::Descriptor file(folder / kSynced, O_WRONLY | O_CREAT);
  file.append(fmt::format("{0:020} {0:020}\n{1:020} {1:020}\n", point.synced, point.flushed));
  file.sync();
}

}  // namespace firstmove::storage
