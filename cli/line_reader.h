// Reads a file or a pipe line by line, without blocking while answers are due.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace firstmove::cli {

/// Lines may end in LF, CR LF or CR, and a byte order mark is dropped.
class LineReader {
 public:
  /// A longer line is cut to this length, so that memory stays bounded whatever the file is.
  static constexpr std::size_t kLongestLine = std::size_t{1} << 16U;

  /// "-" is standard input. Throws InputError.
  explicit LineReader(std::string path);
  ~LineReader();
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;

  /// The next line, valid until the next call; nothing at the end, or if none comes in time.
  std::optional<std::string_view> next(std::chrono::milliseconds patience);

  [[nodiscard]] bool ended() const { return at_end_ && begin_ == buffer_.size(); }
  /// Of the last line, from 1.
  [[nodiscard]] std::size_t number() const { return number_; }

 private:
  /// Returns whether anything came, or the end.
  bool fill(std::chrono::milliseconds patience);
  std::string_view take(std::size_t end);

  std::string path_;
  int file_ = 0;
  std::string buffer_;
  std::size_t begin_ = 0;
  std::size_t number_ = 0;
  bool at_end_ = false;
  bool after_return_ = false;
};

}  // namespace firstmove::cli
