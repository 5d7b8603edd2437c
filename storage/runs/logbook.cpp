#include "storage/runs/logbook.h"

#include <fmt/core.h>

#include "storage/rocksdb/records.h"
#include "storage/runs/disputes.h"

namespace firstmove::storage {

std::vector<LogEntry> read_logbook(const std::filesystem::path& folder) {
  const KeyValueStore key_values(folder, Access::read);
  std::vector<LogEntry> entries;
  for (const auto& [id, run] : list_runs(key_values)) {
    if (const auto status = key_values.get(key_of(Record::status, id)))
      entries.push_back({id, run, decode_status(*status)});
  }
  return entries;
}

std::string stored_rules(const std::filesystem::path& folder, const std::string& game) {
  std::string rules;
  if (!holds_store(folder)) return rules;
  for (const auto& [id, run] : list_runs(KeyValueStore(folder, Access::read))) {
    if (run.game == game && !run.rules.empty()) rules = run.rules;
  }
  return rules;
}

std::map<std::string, std::string> finished_tasks(const std::filesystem::path& folder) {
  std::map<std::string, std::string> tasks;
  if (!holds_store(folder)) return tasks;
  KeyValueStore(folder, Access::read).scan(prefix_of(Record::task), [&](auto key, auto value) {
    tasks.emplace(key.substr(1), value);
    return true;
  });
  return tasks;
}

void mark_finished(const std::filesystem::path& folder, const std::string& task,
                   const std::string& fingerprint) {
  KeyValueStore key_values(folder, Access::write);
  key_values.put(prefix_of(Record::task) + task, fingerprint);
  key_values.commit();
}

std::string state_of_imports(const std::filesystem::path& folder) {
  const KeyValueStore key_values(folder, Access::read);
  RunId last = 0;
  for (const auto& [id, run] : list_runs(key_values)) {
    if (run.kind != Run::Kind::trust) last = id;
  }
  return fmt::format("{}:{}", last, list_disputes(key_values, "").size());
}

bool is_in_dispute(const std::filesystem::path& folder) {
  return holds_store(folder) &&
         !std::ranges::all_of(list_disputes(KeyValueStore(folder, Access::read), ""),
                              &Dispute::about_imports);
}

}  // namespace firstmove::storage
