// The store's records of work, as opposed to facts: runs, their status, and finished tasks.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "storage/runs/run.h"
#include "storage/runs/status.h"

namespace firstmove::storage {

struct LogEntry {
  RunId id = 0;
  Run run;
  Status status;
};

/// The runs that have told their status, oldest first. It reads no facts.
std::vector<LogEntry> read_logbook(const std::filesystem::path& folder);

/// The `rules` of the latest run of a game that has any. Empty if there is none, or no store.
std::string stored_rules(const std::filesystem::path& folder, const std::string& game);

/// The tasks of job files that were finished, each with a fingerprint of its files. There are none
/// if there is no store.
std::map<std::string, std::string> finished_tasks(const std::filesystem::path& folder);
void mark_finished(const std::filesystem::path& folder, const std::string& task,
                   const std::string& fingerprint);

/// Changes whenever a run or a dispute may have added an import, or overruled one.
std::string state_of_imports(const std::filesystem::path& folder);

/// Whether any proofs contradict each other.
bool is_in_dispute(const std::filesystem::path& folder);

}  // namespace firstmove::storage
