#include <list>

#include "cli/commands/commands.h"
#include "cli/job_file/job_file.h"
#include "cli/job_file/ledger.h"
#include "input/text/text.h"
#include "io/input_file.h"
#include "jobs/cluster/mpi_world.h"

namespace firstmove::cli {
namespace {

namespace fs = std::filesystem;

/// Whether its results follow from the store. A proof or a match would have to be made again.
bool is_cheap_to_repeat(const Task& task) {
  return task.uses_store && !task.command->writes_own_file;
}

struct RunJob final : Command {
  std::string path;
  bool dry_run = false;
  SearchOptions search;
  /// For the tasks that name no file.
  io::OutputFile* printed = nullptr;
  /// Whether a stop has kept a task from starting.
  bool skipped = false;

  RunJob() : Command("run", "The tasks of a job file") {
    options.text("JOB", "", "A TOML file of tasks", path).required = true;
    options.flag("--dry-run", "Only check the file, and list its tasks", dry_run);
    search.add_estimate(options).excludes = {"--dry-run"};
    store.add(options);
    search.add_resources(options);
    search.add_limit_and_quiet(options);
    stops_cleanly = true;
  }

  ExitCode run(jobs::WorkerPool& pool) override {
    jobs::check_not_stranded(pool.size());
    files->stop = stop;
    const JobFile job = read_job_file(path, *this, search, !dry_run && !search.estimate);
    if (job.time_limit) stop_after(*job.time_limit);
    Ledger ledger(job.store);
    if (dry_run) return list_tasks(job, ledger);
    if (!search.estimate) return run_tasks(job, ledger, pool);
    std::vector<const SearchCommand*> to_do;
    for (const Task& task : job.tasks) {
      if (!ledger.outcome_of(task)) to_do.push_back(task.command.get());
    }
    return estimate(to_do, *this, search, pool);
  }

  [[nodiscard]] ExitCode list_tasks(const JobFile& job, const Ledger& ledger) const {
    report::Sheet sheet{{"task", "state", "name", "command"}};
    for (const Task& task : job.tasks) {
      sheet.rows.push_back({std::uint64_t{sheet.rows.size() + 1},
                            ledger.outcome_of(task) ? "done" : "to do", task.name,
                            task.command->command_line});
    }
    open_output().write(sheet);
    return ExitCode::done;
  }

  ExitCode run_tasks(const JobFile& job, Ledger& ledger, jobs::WorkerPool& pool) {
    printed = out.paths.empty() ? &files->standard_output()
                                : &files->open_output("--out", out.paths.front());
    if (!out.paths.empty()) mention_unknown_extension(out, out.paths.front());
    printed->write("");
    ExitCode code = ExitCode::done;
    std::size_t done = 0;
    for (std::size_t number = 0; const Task& task : job.tasks) {
      const std::string place =
          fmt::format("task {} of {}, {}", ++number, job.tasks.size(), task.name);
      const ExitCode own = take_up(task, place, ledger, pool);
      code = gravest(code, for_users(own));
      done += is_finished(own) ? 1 : 0;
    }
    if (code != ExitCode::done || !search.quiet)
      remark(fmt::format("{} of {} tasks are done", done, job.tasks.size()));
    if (skipped) {
      remark(
          fmt::format("stopped {}; the same command goes on with the other tasks", cause_of(stop)));
    }
    return code;
  }

  ExitCode take_up(const Task& task, const std::string& place, Ledger& ledger,
                   jobs::WorkerPool& pool) {
    const std::optional<ExitCode> before = ledger.outcome_of(task);
    if (before) {
      const bool clean = before == ExitCode::done;
      if (!search.quiet || !clean)
        remark(place + (clean ? ": done before" : ": done before, but for its bad lines"));
      if (!task.prints() || print_copy(ledger.copies_of(task) / task.command->out.format))
        return *before;
      if (!is_cheap_to_repeat(task)) {
        remark(place + ": the store has no copy of what it printed");
        return *before;
      }
    }
    if (pool.should_stop(stop)) {
      skipped = true;
      return ExitCode::unknown;
    }
    if (!before && !search.quiet) remark(place);
    return carry_out(task, place, ledger, pool);
  }

  [[nodiscard]] bool print_copy(const fs::path& copy) const {
    if (!fs::exists(copy)) return false;
    for (io::InputFile file(copy, nullptr); !file.ended();) printed->write(file.read());
    return true;
  }

  /// A task that stops short still writes all its outputs, with what is known.
  ExitCode carry_out(const Task& task, const std::string& place, Ledger& ledger,
                     jobs::WorkerPool& pool) {
    SearchCommand& own = *task.command;
    own.stop = stop;
    own.place_in_job = place;
    std::list<io::OutputFile> copies;
    if (task.prints()) {
      own.out.job_output = printed;
      ledger.make_room_for_copies(task);
      for (const std::string_view format :
           input::split(is_cheap_to_repeat(task) ? own.out.format : own.out.formats, '|'))
        own.out.job_copies.push_back(&copies.emplace_back(ledger.copies_of(task) / format));
    }
    for (const fs::path& file : own.out.paths) {
      if (file.has_parent_path()) fs::create_directories(file.parent_path());
    }
    try {
      const ExitCode code = own.execute(pool);
      if (!is_finished(code)) return code;
      for (io::OutputFile& copy : copies) copy.commit();
      ledger.note_finished(task, code);
      return code;
    } catch (const InputError& error) {
      remark(error.what());
      return ExitCode::bad_input;
    }
  }
};

}  // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<RunJob>(); }

}  // namespace firstmove::cli
