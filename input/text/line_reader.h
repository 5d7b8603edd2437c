// Reads a file or a pipe line by line, without blocking while answers are due.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "input/text/decoder.h"
#include "io/input_file.h"

namespace firstmove::input {

/// The lines are UTF-8, whatever the file's encoding and line ends. A line is valid until the next
/// call of `next` or `peek`. Every function that reads may throw InputError.
class LineReader {
 public:
  static constexpr std::size_t kLongestLine = std::size_t{1} << 16U;

  /// "-" is standard input. A longer line is cut to `longest`, so that memory stays bounded
  /// whatever the file is.
  LineReader(std::string path, io::CommandFiles* files, std::size_t longest = kLongestLine,
             DeclaredCharset declared = nullptr);
  /// Reads text that is in memory and already decoded.
  explicit LineReader(std::string text);

  /// Nothing at the end, or if no line comes in time.
  std::optional<std::string_view> next(std::chrono::milliseconds patience);
  /// The same for a later line, which stays unread. `offset` is 0 for the next line, and is moved
  /// past the line that is returned.
  std::optional<std::string_view> peek(std::size_t& offset, std::chrono::milliseconds patience);
  /// Reads the `count` lines that `peek` went through to reach `offset`.
  void skip(std::size_t offset, std::size_t count) {
    begin_ += offset;
    number_ += count;
  }

  /// The unread text that has arrived so far.
  [[nodiscard]] std::string_view ahead() const { return std::string_view(buffer_).substr(begin_); }
  /// Whether no line is left, or none beyond an offset of `peek`.
  [[nodiscard]] bool ended(std::size_t offset = 0) const {
    return at_end_ && begin_ + offset == buffer_.size();
  }
  /// The number of the last line that was read, from 1.
  [[nodiscard]] std::size_t number() const { return number_; }
  /// Whether this is a plain file with a name, which can be read a second time.
  [[nodiscard]] bool rereadable() const { return file_ && file_->rereadable(); }

 private:
  /// Returns whether any bytes came, or the end.
  bool fill(std::chrono::milliseconds patience);
  void append(std::string_view text);

  std::optional<io::InputFile> file_;
  Decoder decoder_;
  std::size_t longest_ = std::string::npos;
  /// The unread whole lines lie from `begin_` to `whole_`. The start of another may follow.
  std::string buffer_;
  std::size_t begin_ = 0;
  std::size_t whole_ = 0;
  std::size_t number_ = 0;
  bool at_end_ = false;
};

}  // namespace firstmove::input
