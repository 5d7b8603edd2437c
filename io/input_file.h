// The bytes of a user's file or pipe. Every input is read through here.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include "io/command_files.h"
#include "io/descriptor.h"
#include "io/fingerprint.h"

namespace firstmove::io {

/// Of a file that is read whole.
inline constexpr std::size_t kLargestFile = std::size_t{64} << 20U;

class InputFile {
 public:
  /// "-" is standard input. `files`, unless it is null, is told of the file and of what was read.
  /// Throws InputError.
  InputFile(std::string path, CommandFiles* files);

  /// The bytes that come next, valid until the next call. None, if none come in time or at the end.
  std::string_view read(std::chrono::milliseconds patience);
  /// The same, but it waits. Throws InputError if the command is stopped meanwhile.
  std::string_view read();

  [[nodiscard]] bool ended() const { return ended_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  /// Whether it is a plain file with a name, which can be read a second time.
  [[nodiscard]] bool rereadable() const;

 private:
  std::string path_;
  CommandFiles* files_;
  Descriptor descriptor_;
  Fingerprint fingerprint_;
  std::string buffer_;
  bool ended_ = false;
};

/// All of a file. Throws InputError, also if it is too large.
std::string read_file(const std::string& path, CommandFiles* files,
                      std::size_t limit = kLargestFile);

}  // namespace firstmove::io
