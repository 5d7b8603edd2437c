// Reads a file or a pipe line by line, without blocking while answers are due.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "input/text/text.h"
#include "io/input_file.h"

namespace firstmove::input {

/// Lines may end in LF, CR LF or CR, and a byte order mark is dropped. UTF-16 becomes UTF-8.
class LineReader {
 public:
  static constexpr std::size_t kLongestLine = std::size_t{1} << 16U;

  /// "-" is standard input. A longer line is cut to `longest`, so that memory stays bounded
  /// whatever the file is. Throws InputError.
  LineReader(std::string path, io::CommandFiles* files, std::size_t longest = kLongestLine);

  /// The next line, valid until the next call; nothing at the end, or if none comes in time.
  std::optional<std::string_view> next(std::chrono::milliseconds patience);

  /// What has already arrived of the lines that follow.
  [[nodiscard]] std::string_view ahead() const { return std::string_view(buffer_).substr(begin_); }
  [[nodiscard]] const std::string& path() const { return file_.path(); }
  [[nodiscard]] bool ended() const { return at_end_ && begin_ == buffer_.size(); }
  /// Of the last line, from 1.
  [[nodiscard]] std::size_t number() const { return number_; }

 private:
  /// Returns whether anything came, or the end.
  bool fill(std::chrono::milliseconds patience);
  void decode();
  std::string_view take(std::size_t end);

  io::InputFile file_;
  std::size_t longest_;
  /// The bytes that are yet to go into the buffer, and their encoding once it is known.
  std::string raw_;
  std::optional<Utf16> utf16_;
  std::string buffer_;
  std::size_t begin_ = 0;
  std::size_t number_ = 0;
  bool at_end_ = false;
  bool after_return_ = false;
};

}  // namespace firstmove::input
