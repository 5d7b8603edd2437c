#include "io/descriptor.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "solver/core/error.h"

namespace firstmove::io {

Descriptor::Descriptor(const std::filesystem::path& path, int flags)
    : path_(path), number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
  if (number_ < 0) fail("open");
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::size_t Descriptor::size() const {
  struct stat status{};
  if (fstat(number_, &status) != 0) fail("read");
  return status.st_size;
}

std::string Descriptor::read(std::size_t offset, std::size_t size) const {
  std::string bytes(size, '\0');
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count =
        pread(number_, &bytes[done], size - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR) fail("read");
    if (count == 0) bytes.resize(done);
    if (count > 0) done += count;
  }
  return bytes;
}

void Descriptor::append(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = write(number_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail("write to");
    if (count > 0) bytes.remove_prefix(count);
  }
}

void Descriptor::sync() const {
  if (fsync(number_) != 0) fail("write to");
}

std::optional<bool> Descriptor::try_lock() const {
  if (flock(number_, LOCK_EX | LOCK_NB) == 0) return true;
  return errno == EWOULDBLOCK ? std::optional(false) : std::nullopt;
}

void Descriptor::fail(std::string_view action) const {
  std::string cause = std::generic_category().message(errno);
  if (errno == ENOSPC || errno == EDQUOT)
    cause = fmt::format("the disk is full. {}", kAfterFullDisk);
  throw SystemError(fmt::format("cannot {} '{}': {}", action, path_.string(), cause));
}

void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // `open` takes the lowest free number. Unlike /dev/null, a folder also refuses a write through
    // /dev/stdout.
    if (fcntl(stream, F_GETFD) < 0) open("/", O_PATH);
  }
}

}  // namespace firstmove::io
