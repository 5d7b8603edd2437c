#include "input/text/line_reader.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "solver/core/error.h"

namespace firstmove::input {

LineReader::LineReader(std::string path, io::CommandFiles* files, std::size_t longest)
    : file_(std::move(path), files), longest_(longest) {
  // A look now lets a file of the wrong kind fail before anything has been changed.
  fill({});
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
  const std::string_view bytes = file_.read(patience);
  if (bytes.empty() && !file_.ended()) return false;
  buffer_.erase(0, std::exchange(begin_, 0));
  buffer_.resize(std::min(buffer_.size(), longest_));
  raw_ += bytes;
  at_end_ = file_.ended();
  try {
    decode();
  } catch (const InputError& fault) {
    throw InputError(fmt::format("'{}', line {} or later: {}", path(), number_ + 1, fault.what()));
  }
  return true;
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

}  // namespace firstmove::input
