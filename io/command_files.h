// The files that one command reads and writes, so that no output replaces an input.
#pragma once

#include <filesystem>
#include <list>
#include <map>
#include <string>
#include <vector>

#include "io/output_file.h"
#include "solver/core/stop_token.h"

namespace firstmove::io {

/// It compares files and not names, so links and "./" hide nothing. Inputs and outputs may be added
/// in any order: whichever comes second throws InputError. An InputFile adds itself.
class CommandFiles {
 public:
  /// "-" is standard input. A folder stands for all that is in it.
  void add_input(const std::filesystem::path& path);
  /// `option` is how the user named it, as "--out".
  void add_output(const std::string& option, const std::filesystem::path& path);

  /// These add an output, and give its writer, which lives as long as this object.
  OutputFile& open_output(const std::string& option, const std::filesystem::path& path);
  OutputFile& standard_output();
  /// Puts all that they have written in place. Throws SystemError.
  void commit_outputs();

  /// Notes an input that was read to its end, with the fingerprint of the bytes that were read.
  void note_read(const std::string& path, std::string fingerprint);
  [[nodiscard]] const std::map<std::string, std::string>& fingerprints() const { return read_; }

  /// Ends the wait for an input that does not come.
  StopToken stop;

 private:
  struct Output {
    std::string option;
    std::filesystem::path path;
  };

  static void check(const Output& output, const std::filesystem::path& input);

  std::vector<std::filesystem::path> inputs_;
  std::vector<Output> outputs_;
  std::list<OutputFile> writers_;
  std::map<std::string, std::string> read_;
};

/// Whether two paths lead to one file, or would once it is made.
bool same_file(const std::filesystem::path& one, const std::filesystem::path& other);

/// Where a path leads through all links, even if nothing is there yet.
std::filesystem::path resolved(const std::filesystem::path& path);

}  // namespace firstmove::io
