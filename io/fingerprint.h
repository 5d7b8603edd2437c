// A short text that changes when the bytes of a file do. Stores keep it, so it must not change.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace firstmove::io {

/// Takes the bytes in pieces of any size.
class Fingerprint {
 public:
  void add(std::string_view bytes);
  [[nodiscard]] std::string text() const;

 private:
  std::size_t size_ = 0;
  /// The seals of the whole chunks so far, and the bytes that follow those.
  std::string seals_;
  std::string chunk_;
};

/// Empty if there is no such plain file.
std::string fingerprint_of(const std::filesystem::path& file);

}  // namespace firstmove::io
