// Reads a job file into its tasks. docs/jobs.md describes it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/frame/options.h"

namespace firstmove::cli {

struct Task {
  std::string name;
  std::int64_t priority = 0;
  Options options{};
  /// The words that decide its results. A task with the same ones is the same task.
  std::string identity{};
  /// The plain files that it reads, and whether it reads anything else, such as standard input.
  std::vector<std::string> inputs{};
  bool reads_pipe = false;

  /// Whether it writes to the job's output. Beside its certificate, a proof does.
  [[nodiscard]] bool prints() const {
    return options.outs.empty() || options.command == Command::prove;
  }
};

struct JobFile {
  std::filesystem::path store;
  std::optional<double> time_limit;
  /// In the order in which they run.
  std::vector<Task> tasks;
};

/// The settings in `options` overrule the file's. It checks all that can be checked without
/// solving, and throws InputError, naming the line.
JobFile read_job_file(const Options& options);

}  // namespace firstmove::cli
