#include "storage/logbook.h"

#include <fcntl.h>
#include <fmt/core.h>

#include "proto/seal.h"
#include "storage/lineage.h"
#include "storage/records.h"

namespace firstmove::storage {

std::vector<LogEntry> read_logbook(const std::filesystem::path& folder) {
  const Database database(folder, Access::read);
  std::vector<LogEntry> entries;
  for (const auto& [id, run] : list_runs(database)) {
    if (const auto status = database.get(key_of(Record::status, id)))
      entries.push_back({id, run, decode_status(*status)});
  }
  return entries;
}

std::string stored_rules(const std::filesystem::path& folder, const std::string& game) {
  std::string rules;
  if (!holds_store(folder)) return rules;
  for (const auto& [id, run] : list_runs(Database(folder, Access::read))) {
    if (run.game == game && !run.rules.empty()) rules = run.rules;
  }
  return rules;
}

std::map<std::string, std::string> finished_tasks(const std::filesystem::path& folder) {
  std::map<std::string, std::string> tasks;
  if (!holds_store(folder)) return tasks;
  Database(folder, Access::read).scan(prefix_of(Record::task), [&](auto key, auto value) {
    tasks.emplace(key.substr(1), value);
    return true;
  });
  return tasks;
}

void mark_finished(const std::filesystem::path& folder, const std::string& task,
                   const std::string& fingerprint) {
  Database database(folder, Access::write);
  database.put(prefix_of(Record::task) + task, fingerprint);
  database.commit();
}

std::string fingerprint_of(const std::filesystem::path& file) {
  constexpr std::size_t kChunk = std::size_t{1} << 20U;
  if (std::error_code none; !std::filesystem::is_regular_file(file, none)) return "";
  const Descriptor descriptor(file, O_RDONLY);
  const std::size_t size = descriptor.size();
  std::string seals;
  for (std::size_t at = 0; at < size; at += kChunk)
    seals += proto::seal_of(descriptor.read(at, kChunk));
  return fmt::format("{}:{:08x}", size, proto::checksum(seals));
}

}  // namespace firstmove::storage
