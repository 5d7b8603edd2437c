// A file that is read in place, so that processes share its pages.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

#include "io/command_files.h"

namespace firstmove::io {

/// It keeps its bytes if an OutputFile replaces the file.
class MappedFile {
 public:
  /// `files`, unless it is null, is told of the file. Throws InputError.
  MappedFile(const std::filesystem::path& path, CommandFiles* files);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  [[nodiscard]] std::string_view bytes() const { return {static_cast<const char*>(data_), size_}; }

 private:
  void* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace firstmove::io
