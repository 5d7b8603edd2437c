#include "input/text/line_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {

LineReader::LineReader(std::string path, io::CommandFiles* files, std::size_t longest,
                       DeclaredCharset declared)
    : file_(std::in_place, std::move(path), files), decoder_(declared), longest_(longest) {
  // A look now lets a file of the wrong kind fail before anything has been changed.
  fill({});
}

LineReader::LineReader(std::string text) : buffer_(std::move(text)), at_end_(true) {
  if (!buffer_.empty() && buffer_.back() != '\n') buffer_ += '\n';
  whole_ = buffer_.size();
}

std::optional<std::string_view> LineReader::next(std::chrono::milliseconds patience) {
  std::size_t offset = 0;
  const auto line = peek(offset, patience);
  if (line) skip(offset, 1);
  return line;
}

std::optional<std::string_view> LineReader::peek(std::size_t& offset,
                                                 std::chrono::milliseconds patience) {
  while (begin_ + offset == whole_) {
    if (at_end_ || !fill(patience)) return std::nullopt;
  }
  const std::string_view rest = ahead().substr(offset);
  const std::size_t size = rest.find('\n');
  offset += size + 1;
  return rest.substr(0, std::min(size, longest_));
}

bool LineReader::fill(std::chrono::milliseconds patience) {
  if (!file_) return false;
  const std::string_view bytes = file_->read(patience);
  at_end_ = file_->ended();
  if (bytes.empty() && !at_end_) return false;
  try {
    const std::string text = decoder_.add(bytes, at_end_);
    // Further on, a zero byte spoils only its own line.
    if (number_ == 0) refuse_binary(text);
    append(text);
  } catch (const InputError& fault) {
    throw InputError(
        fmt::format("'{}', line {} or later: {}", file_->path(), number_ + 1, fault.what()));
  }
  if (at_end_ && whole_ < buffer_.size()) append("\n");
  return true;
}

void LineReader::append(std::string_view text) {
  buffer_.erase(0, begin_);
  whole_ -= std::exchange(begin_, 0);
  if (buffer_.size() - whole_ > longest_) buffer_.resize(whole_ + longest_);
  if (const std::size_t last = text.rfind('\n'); last != std::string_view::npos)
    whole_ = buffer_.size() + last + 1;
  buffer_ += text;
}

}  // namespace firstmove::input
