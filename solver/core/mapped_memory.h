// Zeroed memory on huge pages, which takes room only once it is touched.
#pragma once

#include <cstddef>

namespace firstmove {

class MappedMemory {
 public:
  /// Throws SystemError.
  explicit MappedMemory(std::size_t bytes);
  ~MappedMemory();
  MappedMemory(const MappedMemory&) = delete;
  MappedMemory& operator=(const MappedMemory&) = delete;

  [[nodiscard]] std::byte* data() const { return data_; }

 private:
  std::size_t mapped_bytes_;
  void* mapping_;
  std::byte* data_ = nullptr;
};

}  // namespace firstmove
