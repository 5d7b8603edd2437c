// A file of results. Every output is written through here.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "io/descriptor.h"

namespace firstmove::io {

/// It writes beside its file, and replaces that only at `commit`. So a command that fails or is
/// killed leaves the old result whole. A terminal, a pipe or a device is written to directly.
class OutputFile {
 public:
  /// Standard output.
  OutputFile();
  /// Throws InputError now if the file could not be written later.
  explicit OutputFile(std::filesystem::path path);
  /// Drops what is not committed.
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// Empty for standard output.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Unbuffered. These two throw SystemError.
  void write(std::string_view bytes);
  /// Does nothing unless there was a `write`, if only of no bytes.
  void commit();

 private:
  void open();

  std::filesystem::path path_;
  /// The plain file that is replaced, behind any links. Empty if the bytes go directly.
  std::filesystem::path target_;
  std::optional<Descriptor> descriptor_;
  /// The name that the new file has beside its target. Until `commit` it has none, where the file
  /// system allows that, so that not even a kill leaves it behind.
  std::filesystem::path draft_;
};

/// Throws InputError if a file could not be made or changed there.
void check_writable(const std::filesystem::path& path);

}  // namespace firstmove::io
