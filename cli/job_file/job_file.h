// Reads a job file into its tasks. docs/jobs.md describes it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/frame/search_command.h"

namespace firstmove::cli {

struct Task {
  std::string name;
  std::int64_t priority = 0;
  std::unique_ptr<SearchCommand> command{};
  /// A match does not, so its results cannot be printed again from the store.
  bool uses_store = false;
  /// The words that decide its results. A task with the same ones is the same task.
  std::string identity{};
  /// The plain files that it reads, and whether it reads anything else, such as standard input.
  std::vector<std::string> inputs{};
  bool reads_pipe = false;

  /// Whether it writes to the job's output. Beside their own files, `prove` and `train` do.
  [[nodiscard]] bool prints() const {
    return command->out.paths.empty() || command->writes_own_file;
  }
};

struct JobFile {
  std::filesystem::path store;
  std::optional<double> time_limit;
  /// In the order in which they run.
  std::vector<Task> tasks;
};

/// The options of `run`, with its `search`, overrule the file's. `runs` is whether the tasks will
/// run, and so print to the output of `run`. This checks all that can be checked without solving,
/// and throws InputError, naming the line.
JobFile read_job_file(const std::string& path, const Command& run, const SearchOptions& search,
                      bool runs);

}  // namespace firstmove::cli
