#include "io/input_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "solver/core/error.h"

namespace firstmove::io {
namespace {

constexpr std::size_t kChunk = std::size_t{1} << 16U;

std::string cannot_read(const std::string& path, int error) {
  return fmt::format("cannot read '{}': {}", path, std::generic_category().message(error));
}

int open_to_read(const std::string& path) {
  if (std::error_code none; path != "-" && std::filesystem::is_directory(path, none))
    throw InputError(cannot_read(path, EISDIR));
  // A named pipe would otherwise wait here for its writer, deaf to a stop.
  const int number = path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                 : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (number < 0) throw InputError(cannot_read(path, errno));
  return number;
}

}  // namespace

InputFile::InputFile(std::string path, CommandFiles* files)
    : path_(std::move(path)), files_(files), descriptor_(open_to_read(path_), path_) {
  if (files_ != nullptr) files_->add_input(path_);
  buffer_.resize(kChunk);
}

std::string_view InputFile::read(std::chrono::milliseconds patience) {
  pollfd waiting{.fd = descriptor_.number(), .events = POLLIN, .revents = 0};
  if (ended_ || poll(&waiting, 1, static_cast<int>(patience.count())) <= 0) return {};
  const ssize_t count = ::read(descriptor_.number(), buffer_.data(), buffer_.size());
  if (count < 0 && errno != EINTR && errno != EAGAIN) throw SystemError(cannot_read(path_, errno));
  if (count < 0) return {};
  const std::string_view bytes(buffer_.data(), static_cast<std::size_t>(count));
  ended_ = bytes.empty();
  if (files_ != nullptr) fingerprint_.add(bytes);
  if (files_ != nullptr && ended_) files_->note_read(path_, fingerprint_.text());
  return bytes;
}

std::string_view InputFile::read() {
  while (true) {
    const std::string_view bytes = read(std::chrono::milliseconds(100));
    if (!bytes.empty() || ended_) return bytes;
    if (files_ != nullptr && files_->stop.requested())
      throw InputError(fmt::format("stopped before the end of '{}'", path_));
  }
}

bool InputFile::rereadable() const {
  std::error_code none;
  return path_ != "-" && std::filesystem::is_regular_file(path_, none);
}

std::string read_file(const std::string& path, CommandFiles* files, std::size_t limit) {
  InputFile file(path, files);
  std::string bytes;
  while (!file.ended()) {
    bytes += file.read();
    if (bytes.size() > limit)
      throw InputError(fmt::format("'{}' is larger than {} bytes", path, limit));
  }
  return bytes;
}

}  // namespace firstmove::io
