// Reads a job file into the commands that it stands for. docs/jobs.md describes it.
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
  /// The command once for each output. All but the first find their answers in the store.
  std::vector<Options> commands{};
  /// The words that decide its results. A task with the same ones is the same task.
  std::string identity{};
  /// What it reads, and then what it writes.
  std::vector<std::filesystem::path> files{};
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
