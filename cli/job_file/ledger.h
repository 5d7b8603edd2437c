// Which tasks of a job file a store has finished.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "cli/frame/exit_code.h"
#include "cli/job_file/job_file.h"

namespace firstmove::cli {

/// A task is done again if what it read has changed, or what it wrote has changed or is gone.
class Ledger {
 public:
  explicit Ledger(std::filesystem::path store);

  /// How it ended, if it is finished.
  [[nodiscard]] std::optional<ExitCode> outcome_of(const Task& task) const;
  /// With the fingerprints of the bytes that it read. One that read a pipe is never finished.
  void note_finished(const Task& task, ExitCode outcome);

  /// Where the store keeps what a task has printed.
  [[nodiscard]] std::filesystem::path copy_of(const Task& task) const;
  /// The same. It makes the store if need be, and removes an older copy.
  [[nodiscard]] std::filesystem::path make_room_for_copy(const Task& task) const;

 private:
  std::filesystem::path store_;
  /// By identity.
  std::map<std::string, std::string> finished_;
};

}  // namespace firstmove::cli
