#include "cli/line_reader.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "solver/error.h"

namespace firstmove::cli {
namespace {

constexpr std::size_t kChunk = std::size_t{1} << 16U;

std::string cannot_read(const std::string& path, int error) {
  return fmt::format("cannot read '{}': {}", path, std::generic_category().message(error));
}

}  // namespace

LineReader::LineReader(std::string path, std::size_t longest)
    : path_(std::move(path)), longest_(longest) {
  if (path_ != "-") {
    std::error_code error;
    if (std::filesystem::is_directory(path_, error)) throw InputError(cannot_read(path_, EISDIR));
    file_ = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
    if (file_ < 0) throw InputError(cannot_read(path_, errno));
  }
  // A look now lets a file of the wrong kind fail before anything has been changed.
  try {
    fill({});
  } catch (...) {
    if (path_ != "-") close(file_);
    throw;
  }
}

LineReader::~LineReader() {
  if (path_ != "-") close(file_);
}

std::optional<std::string_view> LineReader::next(std::chrono::milliseconds patience) {
  while (true) {
    if (after_return_ && begin_ < buffer_.size()) {
      begin_ += buffer_[begin_] == '\n' ? 1 : 0;
      after_return_ = false;
    }
    const std::size_t feed = buffer_.find('\n', begin_);
    const std::size_t end =
        std::min(feed, std::string_view(buffer_).substr(0, feed).find('\r', begin_));
    if (end != std::string::npos) {
      after_return_ = end != feed;
      return take(end);
    }
    if (ended()) return std::nullopt;
    if (at_end_) return take(buffer_.size());
    if (!fill(patience)) return std::nullopt;
  }
}

std::string_view LineReader::take(std::size_t end) {
  std::string_view line = std::string_view(buffer_).substr(begin_, end - begin_);
  begin_ = std::min(end + 1, buffer_.size());
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  ++number_;
  // Files that were joined have a mark each.
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  return line.substr(0, longest_);
}

bool LineReader::fill(std::chrono::milliseconds patience) {
  pollfd waiting{.fd = file_, .events = POLLIN, .revents = 0};
  if (poll(&waiting, 1, static_cast<int>(patience.count())) <= 0) return false;
  buffer_.erase(0, std::exchange(begin_, 0));
  buffer_.resize(std::min(buffer_.size(), longest_));
  const std::size_t kept = raw_.size();
  raw_.resize(kept + kChunk);
  const ssize_t count = read(file_, raw_.data() + kept, kChunk);
  const int error = errno;
  raw_.resize(kept + std::max<ssize_t>(count, 0));
  if (count < 0 && error != EINTR && error != EAGAIN) throw SystemError(cannot_read(path_, error));
  at_end_ = count == 0;
  try {
    decode();
  } catch (const InputError& fault) {
    throw InputError(fmt::format("'{}', line {} or later: {}", path_, number_ + 1, fault.what()));
  }
  return count >= 0;
}

void LineReader::decode() {
  if (!utf16_ && raw_.size() < 2 && !at_end_) return;
  if (!utf16_) utf16_ = input::utf16_in(raw_);
  buffer_ += *utf16_ == input::Utf16::no ? std::exchange(raw_, {}) : take_utf16(raw_, *utf16_);
  if (at_end_ && !raw_.empty()) throw InputError("the text is UTF-16, but cut short");
  if (number_ == 0 && buffer_.find('\0') != std::string::npos) {
    throw InputError("this is binary: save it as plain text (UTF-8 or UTF-16)");
  }
}

}  // namespace firstmove::cli
