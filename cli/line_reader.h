// Reads a file or a pipe line by line, without blocking while answers are due.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "input/text.h"

namespace firstmove::cli {

/// Lines may end in LF, CR LF or CR, and a byte order mark is dropped. UTF-16 becomes UTF-8.
class LineReader {
 public:
  static constexpr std::size_t kLongestLine = std::size_t{1} << 16U;

  /// "-" is standard input. A longer line is cut to `longest`, so that memory stays bounded
  /// whatever the file is. Throws InputError.
  explicit LineReader(std::string path, std::size_t longest = kLongestLine);
  ~LineReader();
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;

  /// The next line, valid until the next call; nothing at the end, or if none comes in time.
  std::optional<std::string_view> next(std::chrono::milliseconds patience);

  /// What has already arrived of the lines that follow.
  [[nodiscard]] std::string_view ahead() const { return std::string_view(buffer_).substr(begin_); }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool ended() const { return at_end_ && begin_ == buffer_.size(); }
  /// Of the last line, from 1.
  [[nodiscard]] std::size_t number() const { return number_; }

 private:
  /// Returns whether anything came, or the end.
  bool fill(std::chrono::milliseconds patience);
  void decode();
  std::string_view take(std::size_t end);

  std::string path_;
  std::size_t longest_;
  int file_ = 0;
  /// The bytes that are yet to go into the buffer, and their encoding once it is known.
  std::string raw_;
  std::optional<input::Utf16> utf16_;
  std::string buffer_;
  std::size_t begin_ = 0;
  std::size_t number_ = 0;
  bool at_end_ = false;
  bool after_return_ = false;
};

}  // namespace firstmove::cli
