#include "io/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "io/command_files.h"
#include "solver/core/error.h"

namespace firstmove::io {
namespace {

namespace fs = std::filesystem;

std::string cannot_write(const fs::path& path) {
  return fmt::format("cannot write to '{}': {}", path.string(),
                     std::generic_category().message(errno));
}

fs::path draft_beside(const fs::path& target) {
  return target.parent_path() / fmt::format(".firstmove-{:08x}.unfinished", std::random_device()());
}

/// The descriptor of standard output or error, if the path leads to the same file. A shell holds
/// that file open, so it must be added to and not replaced.
std::optional<int> standard_stream(const fs::path& path) {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat named{};
    struct stat held{};
    if (stat(path.c_str(), &named) == 0 && fstat(stream, &held) == 0 &&
        named.st_dev == held.st_dev && named.st_ino == held.st_ino)
      return stream;
  }
  return std::nullopt;
}

}  // namespace

void check_writable(const fs::path& path) {
  std::error_code none;
  if (fs::is_directory(path, none) || !path.has_filename())
    throw InputError(fmt::format("'{}' names a folder, not a file", path.string()));
  const fs::path place = fs::exists(path, none) ? path : resolved(path).parent_path() / "";
  if (access(place.c_str(), W_OK) != 0) throw InputError(cannot_write(path));
}

OutputFile::OutputFile() = default;

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  check_writable(path_);
  if (std::error_code none; fs::is_other(path_, none) || standard_stream(path_)) return;
  target_ = resolved(path_);
  if (access(target_.parent_path().c_str(), W_OK) != 0)
    throw InputError(cannot_write(target_.parent_path()));
}

OutputFile::~OutputFile() {
  if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::open() {
  if (target_.empty()) {
    const std::optional<int> stream = path_.empty() ? STDOUT_FILENO : standard_stream(path_);
    if (!stream) {
      descriptor_.emplace(path_, O_WRONLY);
    } else {
      descriptor_.emplace(fcntl(*stream, F_DUPFD_CLOEXEC, 0),
                          path_.empty() ? "standard output" : path_);
    }
    return;
  }
  constexpr mode_t kAnyone = 0666;
  int number = ::open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kAnyone);
  if (number < 0) {
    // NFS and Lustre have no files without a name.
    draft_ = draft_beside(target_);
    number = ::open(draft_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kAnyone);
  }
  if (number < 0) throw SystemError(cannot_write(path_));
  descriptor_.emplace(number, path_);
  if (struct stat old{}; stat(target_.c_str(), &old) == 0)
    fchmod(number, old.st_mode & ACCESSPERMS);
}

void OutputFile::write(std::string_view bytes) {
  if (!descriptor_) open();
  if (descriptor_) descriptor_->append(bytes);
}

void OutputFile::commit() {
  if (!descriptor_ || target_.empty()) return;
  descriptor_->sync();
  if (draft_.empty()) {
    draft_ = draft_beside(target_);
    const std::string handle = fmt::format("/proc/self/fd/{}", descriptor_->number());
    if (linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) != 0)
      throw SystemError(cannot_write(path_));
  }
  if (rename(draft_.c_str(), target_.c_str()) != 0) throw SystemError(cannot_write(path_));
  draft_.clear();
  descriptor_.reset();
}

}  // namespace firstmove::io
