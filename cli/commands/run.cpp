#include <fmt/core.h>

#include <filesystem>
#include <string>

#include "cli/commands/commands.h"
#include "cli/commands/estimate.h"
#include "cli/frame/output.h"
#include "cli/frame/stop_signal.h"
#include "cli/job_file/job_file.h"
#include "cli/job_file/ledger.h"
#include "io/input_file.h"
#include "report/formats/sheet.h"
#include "solver/core/error.h"

namespace firstmove::cli {
namespace {

namespace fs = std::filesystem;

ExitCode list_tasks(const JobFile& job, const Ledger& ledger, const Options& options) {
  const Output output(options);
  report::Sheet sheet{{"task", "state", "name", "command"}};
  for (const Task& task : job.tasks) {
    sheet.rows.push_back({std::uint64_t{sheet.rows.size() + 1},
                          ledger.outcome_of(task) ? "done" : "to do", task.name,
                          task.options.command_line});
  }
  output.write(sheet);
  return ExitCode::done;
}

class Runner {
 public:
  Runner(const JobFile& job, Ledger& ledger, const Options& options, jobs::WorkerPool& pool)
      : job_(job),
        ledger_(ledger),
        options_(options),
        pool_(pool),
        output_(options.outs.empty() ? options.files->standard_output()
                                     : options.files->open_output("--out", options.outs.front())) {
    if (!options.outs.empty()) mention_unknown_extension(options, options.outs.front());
    output_.write("");
  }

  ExitCode run() {
    ExitCode code = ExitCode::done;
    std::size_t done = 0;
    for (std::size_t number = 0; const Task& task : job_.tasks) {
      const std::string place =
          fmt::format("task {} of {}, {}", ++number, job_.tasks.size(), task.name);
      const ExitCode own = take_up(task, place);
      code = gravest(code, own == ExitCode::done_but_for_bad_rows ? ExitCode::bad_input : own);
      done += is_finished(own) ? 1 : 0;
    }
    if (code != ExitCode::done || !options_.quiet)
      remark(fmt::format("{} of {} tasks are done", done, job_.tasks.size()));
    if (skipped_) {
      remark(fmt::format("stopped {}; the same command goes on with the other tasks",
                         cause_of(options_.stop)));
    }
    return code;
  }

 private:
  ExitCode take_up(const Task& task, const std::string& place) {
    const std::optional<ExitCode> before = ledger_.outcome_of(task);
    if (before) {
      const bool clean = before == ExitCode::done;
      if (!options_.quiet || !clean)
        remark(place + (clean ? ": done before" : ": done before, but for its bad lines"));
      // If the store has no copy of what it printed, the facts are there to print it again.
      const bool again = task.options.outs.empty() && task.options.command != Command::match;
      if ((task.prints() && print_copy(task)) || !again) return *before;
    }
    if (pool_.should_stop(options_.stop)) {
      skipped_ = true;
      return ExitCode::unknown;
    }
    if (!before && !options_.quiet) remark(place);
    return carry_out(task, place);
  }

  bool print_copy(const Task& task) {
    const fs::path copy = ledger_.copy_of(task);
    if (!fs::exists(copy)) return false;
    for (io::InputFile file(copy, nullptr); !file.ended();) output_.write(file.read());
    return true;
  }

  /// A task that stops short still writes all its outputs, with what is known.
  ExitCode carry_out(const Task& task, const std::string& place) {
    Options options = task.options;
    options.stop = options_.stop;
    options.place_in_job = place;
    std::optional<io::OutputFile> copy;
    if (task.prints()) {
      options.job_output = &output_;
      options.job_copy = &copy.emplace(ledger_.make_room_for_copy(task));
    }
    for (const fs::path& out : options.outs) {
      if (out.has_parent_path()) fs::create_directories(out.parent_path());
    }
    try {
      const ExitCode code = run_task(options, pool_);
      if (copy && is_finished(code)) copy->commit();
      if (is_finished(code)) ledger_.note_finished(task, code);
      return code;
    } catch (const InputError& error) {
      remark(error.what());
      return ExitCode::bad_input;
    }
  }

  const JobFile& job_;
  Ledger& ledger_;
  const Options& options_;
  jobs::WorkerPool& pool_;
  /// For the tasks that name no file.
  io::OutputFile& output_;
  /// Whether a stop has kept a task from starting.
  bool skipped_ = false;
};

}  // namespace

ExitCode run(Options options, jobs::WorkerPool& pool) {
  const JobFile job = read_job_file(options);
  if (job.time_limit)
    options.stop = options.stop.until(jobs::Clock::now() + jobs::duration_of(*job.time_limit));
  Ledger ledger(job.store);
  if (options.dry_run) return list_tasks(job, ledger, options);
  if (!options.estimate) return Runner(job, ledger, options, pool).run();
  std::vector<Options> commands;
  for (const Task& task : job.tasks) {
    if (!ledger.outcome_of(task)) commands.push_back(task.options);
  }
  return estimate(commands, options, pool);
}

}  // namespace firstmove::cli
