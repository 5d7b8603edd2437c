#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <string>

#include "cli/commands/commands.h"
#include "cli/commands/estimate.h"
#include "cli/frame/job_file.h"
#include "cli/frame/output.h"
#include "io/fingerprint.h"
#include "report/formats/sheet.h"
#include "solver/core/error.h"
#include "storage/runs/logbook.h"

namespace firstmove::cli {
namespace {

std::string fingerprint_of(const Task& task) {
  std::string text = "files";
  for (const auto& file : task.files) text += " " + io::fingerprint_of(file);
  return text;
}

/// A task is done again if what it reads has changed, or what it wrote is gone or changed.
class Ledger {
 public:
  explicit Ledger(const JobFile& job) : finished_(storage::finished_tasks(job.store)) {}

  [[nodiscard]] bool has(const Task& task) const {
    const auto entry = finished_.find(task.identity);
    return entry != finished_.end() && entry->second == fingerprint_of(task);
  }

 private:
  std::map<std::string, std::string> finished_;
};

ExitCode list_tasks(const JobFile& job, const Options& options) {
  Output output(options);
  const Ledger ledger(job);
  report::Sheet sheet{{"task", "state", "name", "command"}};
  for (const Task& task : job.tasks) {
    sheet.rows.push_back({std::uint64_t{sheet.rows.size() + 1}, ledger.has(task) ? "done" : "to do",
                          task.name, task.commands.front().command_line});
  }
  output.write(sheet);
  return ExitCode::done;
}

/// A task that stops short still writes all its outputs, with what is known.
ExitCode run_task(const Task& task, const Options& frame, jobs::WorkerPool& pool) {
  ExitCode code = ExitCode::done;
  for (Options options : task.commands) {
    options.stop = code == ExitCode::unknown ? frame.stop.until(jobs::Clock::now()) : frame.stop;
    options.place_in_job = frame.place_in_job;
    if (options.out && options.out->has_parent_path())
      std::filesystem::create_directories(options.out->parent_path());
    try {
      code = gravest(code, run_command(options, pool));
    } catch (const InputError& error) {
      remark(error.what());
      return ExitCode::bad_input;
    }
  }
  return code;
}

}  // namespace

ExitCode run(const Options& options, jobs::WorkerPool& pool) {
  const JobFile job = read_job_file(options);
  if (options.dry_run) return list_tasks(job, options);
  const Ledger ledger(job);
  if (options.estimate) {
    std::vector<Options> commands;
    for (const Task& task : job.tasks) {
      if (!ledger.has(task)) commands.push_back(task.commands.front());
    }
    return estimate(commands, options, pool);
  }

  Options frame;
  frame.stop = options.stop;
  if (job.time_limit)
    frame.stop = frame.stop.until(jobs::Clock::now() + jobs::duration_of(*job.time_limit));
  ExitCode code = ExitCode::done;
  std::size_t number = 0;
  std::size_t done = 0;
  for (const Task& task : job.tasks) {
    frame.place_in_job = fmt::format("task {} of {}, {}", ++number, job.tasks.size(), task.name);
    const bool stopped = pool.should_stop(frame.stop);
    if (ledger.has(task)) {
      if (!options.quiet) remark(frame.place_in_job + ": done before");
      ++done;
      continue;
    }
    if (!stopped && !options.quiet) remark(frame.place_in_job);
    const ExitCode own = stopped ? ExitCode::unknown : run_task(task, frame, pool);
    code = gravest(code, own);
    if (own != ExitCode::done) continue;
    storage::mark_finished(job.store, task.identity, fingerprint_of(task));
    ++done;
  }
  if (code != ExitCode::done || !options.quiet)
    remark(fmt::format("{} of {} tasks are done", done, job.tasks.size()));
  return code;
}

}  // namespace firstmove::cli
