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
/// So it is if the facts that it used may have been found false.
class Ledger {
 public:
  explicit Ledger(std::filesystem::path store);

  /// How it ended, if it is finished.
  [[nodiscard]] std::optional<ExitCode> outcome_of(const Task& task) const;
  /// With the fingerprints of the bytes that it read. One that read a pipe is never finished.
  void note_finished(const Task& task, ExitCode outcome);

  /// The folder in which the store keeps what a task has printed, in a file for each format.
  [[nodiscard]] std::filesystem::path copies_of(const Task& task) const;
  /// Makes the store if need be, and that folder with nothing in it.
  void make_room_for_copies(const Task& task) const;

 private:
  std::filesystem::path store_;
  /// By identity.
  std::map<std::string, std::string> finished_;
  bool disputed_;
};

}  // namespace firstmove::cli
