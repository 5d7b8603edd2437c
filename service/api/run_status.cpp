#include "service/api/run_status.h"

#include <algorithm>
#include <ctime>

#include "report/formats/json.h"
#include "service/api/outline_view.h"
#include "storage/files/folder.h"
#include "storage/files/writer_lock.h"

namespace firstmove::service {
namespace {

using storage::Status;

constexpr double kHour = 3600;

std::string state_of(const Status& status, double silent_seconds,
                     const std::filesystem::path& store) {
  // Far more than a run's pauses, or than the clocks of two hosts should differ.
  constexpr double kLongestSilence = 120;
  if (status.state == Status::State::done) return "done";
  if (status.state == Status::State::stopped) return "stopped";
  const std::optional<storage::Writer> writer = storage::writer_of(store);
  if (!writer || !writer->alive.value_or(true)) return "died";
  return silent_seconds < kLongestSilence ? "running" : "silent";
}

}  // namespace

RunSummary summarise(const std::vector<storage::LogEntry>& log,
                     const std::filesystem::path& store) {
  RunSummary summary{log.back()};
  // Those that were merged in from other stores have high numbers, however old they are.
  for (const storage::LogEntry& entry : log) {
    if (!entry.run.parents) summary.last = entry;
  }
  const Status& status = summary.last.status;
  summary.silent_seconds =
      std::max(0.0, static_cast<double>(std::time(nullptr) - status.updated_unix_seconds));
  summary.state = state_of(status, summary.silent_seconds, store);
  for (const storage::LogEntry& entry : log) {
    summary.store_core_hours += entry.status.core_seconds / kHour;
    if (entry.status.task != status.task) continue;
    ++summary.runs;
    summary.nodes += entry.status.nodes;
    summary.facts += entry.status.facts;
    summary.core_hours += entry.status.core_seconds / kHour;
  }
  if (status.nodes_left && status.nodes_per_second > 0) {
    const auto [least, most] = *status.nodes_left;
    summary.seconds_left = {least / status.nodes_per_second, most / status.nodes_per_second};
    const double each = status.core_seconds / static_cast<double>(status.nodes) / kHour;
    summary.core_hours_left = {least * each, most * each};
  }
  return summary;
}

report::Sheet workers_of(const RunSummary& summary) {
  const std::string state = summary.state == "running" ? "working" : summary.state;
  report::Sheet sheet{{"rank", "host", "state", "threads", "load", "nodes"}};
  for (const Status::Worker& worker : summary.last.status.workers) {
    sheet.rows.push_back({std::uint64_t{sheet.rows.size()}, worker.host,
                          worker.threads > 0 ? state : "lost",
                          static_cast<std::uint64_t>(worker.threads), worker.load, worker.nodes});
  }
  return sheet;
}

report::Json json_of(const RunSummary& summary) {
  const Status& status = summary.last.status;
  report::Sheet sheet{{}, {{}}};
  const auto add = [&](const char* name, report::Sheet::Cell cell) {
    sheet.names.emplace_back(name);
    sheet.rows.front().push_back(std::move(cell));
  };
  add("run", std::uint64_t{summary.last.id});
  add("task", status.task);
  add("state", summary.state);
  add("stage", status.stage);
  add("started", summary.last.run.started());
  add("seconds", status.seconds);
  add("silent_seconds", summary.silent_seconds);
  if (summary.knows_total()) add("asked", status.asked);
  add("answered", status.answered);
  add("rechecked", status.rechecked);
  add("nodes_per_second", status.nodes_per_second);
  add("runs", summary.runs);
  add("nodes", summary.nodes);
  add("facts", summary.facts);
  add("core_hours", summary.core_hours);
  add("store_core_hours", summary.store_core_hours);
  if (summary.seconds_left && summary.core_hours_left) {
    add("least_seconds_left", summary.seconds_left->least);
    add("most_seconds_left", summary.seconds_left->most);
    add("least_core_hours_left", summary.core_hours_left->least);
    add("most_core_hours_left", summary.core_hours_left->most);
  }
  report::Json object = json_of(sheet).front();
  if (summary.knows_total()) object["unknown"] = summary.unknown();
  if (summary.more_to_ask()) object["more_to_ask"] = true;
  if (status.training > 0 || status.in_training) {
    object["training"] = status.training;
    object["training_share"] =
        report::rounded(storage::training_share(status.training, status.nodes), 3);
    object["in_training"] = summary.in_training();
  }
  if (!status.outline.parts.empty())
    object["outline"] = OutlineView{status.outline, status.nodes_left}.json(false);
  object["workers"] = json_of(workers_of(summary));
  return object;
}

RunWatch::News RunWatch::latest() {
  constexpr std::chrono::milliseconds kBetweenLooks{500};
  const std::scoped_lock lock(mutex_);
  if (!store_ || jobs::Clock::now() < next_look_) return news_;
  News news{.store = storage::holds_store(*store_)};
  if (news.store) {
    const std::vector<storage::LogEntry> log = storage::read_logbook(*store_);
    if (!log.empty()) news.summary = summarise(log, *store_);
    for (const storage::LogEntry& entry : log) news.games.insert(entry.run.game);
  }
  next_look_ = jobs::Clock::now() + kBetweenLooks;
  return news_ = std::move(news);
}

}  // namespace firstmove::service
