// A certificate's file: a line with the version, and then compressed blocks.
#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>

namespace firstmove::checker {

/// The file cannot be read at all, which says nothing of the certificate.
class Unreadable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr std::size_t kLargestBlock = std::size_t{64} << 20U;

class File {
 public:
  /// Reads the first line.
  explicit File(const std::filesystem::path& path);

  [[nodiscard]] int version() const { return version_; }
  [[nodiscard]] std::size_t offset() const { return offset_; }
  void seek(std::size_t offset) { offset_ = offset; }
  [[nodiscard]] bool ended() const { return offset_ == size_; }

  /// The contents of the next block. Throws Fault.
  std::string block();

 private:
  std::string read(std::size_t count);

  std::filesystem::path path_;
  std::ifstream stream_;
  int version_ = 0;
  std::size_t size_ = 0;
  std::size_t offset_ = 0;
};

}  // namespace firstmove::checker
