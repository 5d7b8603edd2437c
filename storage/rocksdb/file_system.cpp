#include "storage/rocksdb/file_system.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <string>
#include <utility>

#include "io/descriptor.h"
#include "solver/core/error.h"

namespace firstmove::storage {
namespace {

using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;
using rocksdb::Slice;

rlim_t limit_on(int resource) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

class MappedFile final : public rocksdb::FSRandomAccessFile {
 public:
  MappedFile(void* start, std::size_t size) : start_(static_cast<char*>(start)), size_(size) {}
  ~MappedFile() override { munmap(start_, size_); }
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  IOStatus Read(std::uint64_t offset, std::size_t size, const IOOptions& /*options*/, Slice* result,
                char* buffer, IODebugContext* /*debug*/) const override {
    const std::size_t first = std::min<std::size_t>(offset, size_);
    const std::size_t count = std::min(size, size_ - first);
    std::copy_n(start_ + first, count, buffer);
    *result = {buffer, count};
    // Otherwise every page that was ever read would count as this process's memory.
    madvise(start_, size_, MADV_DONTNEED);
    return {};
  }

 private:
  char* start_;
  std::size_t size_;
};

class ReopenedFile final : public rocksdb::FSRandomAccessFile {
 public:
  explicit ReopenedFile(std::string name) : name_(std::move(name)) {}

  IOStatus Read(std::uint64_t offset, std::size_t size, const IOOptions& /*options*/, Slice* result,
                char* buffer, IODebugContext* /*debug*/) const override {
    try {
      *result = {buffer, io::Descriptor(name_, O_RDONLY).read(offset, size).copy(buffer, size)};
      return {};
    } catch (const SystemError& error) {
      return IOStatus::IOError(error.what());
    }
  }

 private:
  std::string name_;
};

class StoreFileSystem final : public rocksdb::FileSystemWrapper {
 public:
  /// Under `ulimit -v`, the mapped files would take the room of the transposition tables.
  explicit StoreFileSystem(bool for_writer)
      : FileSystemWrapper(FileSystem::Default()),
        maps_(!for_writer && limit_on(RLIMIT_AS) == RLIM_INFINITY) {}

  [[nodiscard]] const char* Name() const override { return "StoreFileSystem"; }

  IOStatus NewRandomAccessFile(const std::string& name, const rocksdb::FileOptions& options,
                               std::unique_ptr<rocksdb::FSRandomAccessFile>* file,
                               IODebugContext* debug) override {
    try {
      // A new descriptor gets the lowest free number, so that number counts those of all stores.
      const io::Descriptor opened(name, O_RDONLY);
      if (std::cmp_greater(opened.number(), limit_on(RLIMIT_NOFILE) / 4)) {
        *file = without_descriptor(opened, name);
        return {};
      }
    } catch (const SystemError&) {  // NOLINT(bugprone-empty-catch): RocksDB meets the same fault.
    }
    return target()->NewRandomAccessFile(name, options, file, debug);
  }

  // The store has a lock of its own. RocksDB's fails on Lustre without locks, and on NFS it would
  // stay with a writer that has been replaced.
  IOStatus LockFile(const std::string& /*name*/, const IOOptions& /*options*/,
                    rocksdb::FileLock** lock, IODebugContext* /*debug*/) override {
    *lock = &no_lock_;
    return {};
  }
  IOStatus UnlockFile(rocksdb::FileLock* /*lock*/, const IOOptions& /*options*/,
                      IODebugContext* /*debug*/) override {
    return {};
  }

 private:
  [[nodiscard]] std::unique_ptr<rocksdb::FSRandomAccessFile> without_descriptor(
      const io::Descriptor& opened, const std::string& name) const {
    const std::size_t size = opened.size();
    // NOLINTNEXTLINE(misc-const-correctness): munmap takes no pointer to const.
    void* const start =
        maps_ ? mmap(nullptr, size, PROT_READ, MAP_SHARED, opened.number(), 0) : MAP_FAILED;
    if (start == MAP_FAILED) return std::make_unique<ReopenedFile>(name);
    return std::make_unique<MappedFile>(start, size);
  }

  bool maps_;
  rocksdb::FileLock no_lock_;
};

}  // namespace

std::shared_ptr<rocksdb::FileSystem> make_file_system(bool for_writer) {
  return std::make_shared<StoreFileSystem>(for_writer);
}

}  // namespace firstmove::storage
