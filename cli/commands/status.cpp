#include <cmath>

#include "cli/commands/commands.h"
#include "report/formats/document.h"
#include "report/formats/json.h"
#include "service/api/outline_view.h"
#include "service/api/run_status.h"
#include "storage/runs/logbook.h"

namespace firstmove::cli {
namespace {

using report::duration_text;
using report::Format;
using report::grouped;
using service::workers_of;
using storage::Status;

std::string as_prose(const service::RunSummary& summary, Format format) {
  const Status& status = summary.last.status;
  report::Document document({format});
  document.line(fmt::format("Run {}: {}", summary.last.id, status.task)).blank_line();
  const auto line = [&](std::string_view name, const std::string& value) {
    document.item(format == Format::md ? fmt::format("{}: {}", name, value)
                                       : fmt::format("{:<12}{}", name, value));
  };
  line("State", fmt::format("{} after {}, as of {:.0f} s ago", summary.state,
                            duration_text(status.seconds), summary.silent_seconds));
  if (!status.stage.empty()) line("At", status.stage);
  std::string total = summary.knows_total() ? " of " + grouped(status.asked) : "";
  if (summary.more_to_ask()) total = " so far; the rest of the task is still unknown";
  line("Answered", grouped(status.answered) + total);
  if (summary.unknown() > 0 && summary.state != "running")
    line("Unknown", grouped(summary.unknown()));
  const std::string runs = summary.runs == 1 ? "this run" : fmt::format("{} runs", summary.runs);
  if (summary.nodes > 0) {
    line("Proven", fmt::format("{} facts from {} nodes, in {}", grouped(summary.facts),
                               grouped(summary.nodes), runs));
    line("Rate", grouped(std::llround(status.nodes_per_second)) + " nodes a second");
  }
  if (status.training > 0 || status.in_training) {
    line("Training", fmt::format("{:.0f}% of this run's work{}",
                                 100 * storage::training_share(status.training, status.nodes),
                                 summary.in_training() ? ", and going on now" : ""));
  }
  const service::OutlineView outline{status.outline, status.nodes_left};
  if (!status.outline.parts.empty()) {
    line("Outline", outline.progress());
    if (!status.outline.bet.empty()) line("Bet", status.outline.bet + " (a guess)");
  }
  if (status.rechecked > 0) line("Rechecked", grouped(status.rechecked) + " results");
  line("Core-hours", fmt::format("{:.3f} in {}, and {:.3f} in the whole store", summary.core_hours,
                                 runs, summary.store_core_hours));
  if (summary.seconds_left && summary.core_hours_left) {
    line("Left", fmt::format("{} to {} at this rate, or {:.3g} to {:.3g} core-hours",
                             duration_text(summary.seconds_left->least),
                             duration_text(summary.seconds_left->most),
                             summary.core_hours_left->least, summary.core_hours_left->most));
  } else if (status.state != Status::State::done) {
    line("Left", "no estimate");
  }
  document.blank_line().table(workers_of(summary));
  constexpr std::size_t kRows = 5;
  if (!status.outline.parts.empty()) outline.add_tables(document, kRows);
  return document.take();
}

struct ShowStatus final : Command {
  ShowStatus() : Command("status", "How a store's last run is doing") { store.add(options); }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    const Output output = open_output();
    const std::vector<storage::LogEntry> log = storage::read_logbook(store.folder());
    if (log.empty()) {
      remark(fmt::format("no run has left its status in '{}'", store.folder().string()));
      return ExitCode::unknown;
    }
    const service::RunSummary last = service::summarise(log, store.folder());
    const Format format = output.style().format;
    if (output.is_prose()) {
      output.write(as_prose(last, format));
    } else {
      output.write(format == Format::json ? report::json_line(service::json_of(last))
                                          : write_sheet(workers_of(last), format));
    }
    return ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> status_command() { return std::make_unique<ShowStatus>(); }

}  // namespace firstmove::cli
