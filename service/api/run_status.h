// The progress of a store's last run, for `status` and for the explorer's live view.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "jobs/cluster/clock.h"
#include "report/formats/sheet.h"
#include "storage/runs/logbook.h"

namespace firstmove::service {

/// The latest run, and the sums over all runs with the same task.
struct RunSummary {
  storage::LogEntry last;
  std::string state{};
  double silent_seconds = 0;
  std::uint64_t runs = 0;
  Work nodes = 0;
  std::uint64_t facts = 0;
  double core_hours = 0;
  double store_core_hours = 0;
  /// Estimated from the latest rate.
  std::optional<storage::Range> seconds_left{};
  std::optional<storage::Range> core_hours_left{};

  [[nodiscard]] bool in_training() const { return last.status.in_training && state == "running"; }
  /// The positions that it was asked, and has not answered.
  [[nodiscard]] std::uint64_t unknown() const {
    return last.status.asked - std::min(last.status.answered, last.status.asked);
  }
  /// Whether it has answered all that it was asked, but its task is not done. A joseki or a main
  /// line asks a step at a time, so the number asked is then no total.
  [[nodiscard]] bool more_to_ask() const { return state != "done" && unknown() == 0; }
  /// A run that reads a pipe does not know how many positions it will be asked.
  [[nodiscard]] bool knows_total() const {
    return last.status.asked > 0 || last.status.answered == 0;
  }
};

/// The log must not be empty.
RunSummary summarise(const std::vector<storage::LogEntry>& log, const std::filesystem::path& store);
/// A worker is "working" only while its run is running, and otherwise has the state of the run.
report::Sheet workers_of(const RunSummary& summary);
nlohmann::ordered_json json_of(const RunSummary& summary);

/// Reads a store's logbook at most twice a second, however many threads ask.
class RunWatch {
 public:
  struct News {
    /// Whether the store exists.
    bool store = false;
    std::optional<RunSummary> summary{};
    /// The games of all the store's runs.
    std::set<std::string> games{};
  };

  explicit RunWatch(std::optional<std::filesystem::path> store) : store_(std::move(store)) {}

  News latest();

 private:
  std::optional<std::filesystem::path> store_;
  std::mutex mutex_;
  News news_;
  jobs::Clock::time_point next_look_;
};

}  // namespace firstmove::service
