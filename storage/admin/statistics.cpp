#include "storage/admin/statistics.h"

#include "storage/admin/listing.h"
#include "storage/facts/disk_store.h"
#include "storage/runs/disputes.h"
#include "storage/runs/lineage.h"

namespace firstmove::storage {

std::uintmax_t bytes_in(const std::filesystem::path& folder) {
  std::uintmax_t bytes = 0;
  // A writer may have removed a file since.
  std::error_code gone;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, gone)) {
    const std::uintmax_t size = entry.file_size(gone);
    if (!gone) bytes += size;
  }
  return bytes;
}

Statistics gather_statistics(const std::filesystem::path& folder) {
  const KeyValueStore key_values(folder, Access::read);
  Statistics statistics;
  statistics.bytes = bytes_in(folder);
  statistics.tables = list_tables(key_values, "");
  const auto game_of = [&](std::string_view key) -> GameStatistics& {
    return statistics.games[std::string(game_in(key))];
  };
  for (const auto& [id, run] : list_runs(key_values)) statistics.runs[id].run = run;
  each_record(key_values, Record::lead, "",
              [&](auto key, auto /*value*/) { ++game_of(key).leads; });
  each_record(key_values, Record::certified, "",
              [&](auto key, auto /*value*/) { ++game_of(key).certified; });
  for (const Dispute& dispute : list_disputes(key_values, ""))
    statistics.games[dispute.game].contradictions += dispute.about_imports ? 0 : 1;
  const auto credit = [&](const Fact& fact) {
    if (fact.lo_run != 0) ++statistics.runs[fact.lo_run].facts;
    if (fact.hi_run != 0 && fact.hi_run != fact.lo_run) ++statistics.runs[fact.hi_run].facts;
  };
  each_record(key_values, Record::imported, "", [&](auto key, auto value) {
    ++game_of(key).imported;
    credit(decode_fact({}, value));
  });
  each_record(key_values, Record::fact, "", [&](auto key, auto value) {
    const Fact fact = decode_fact({}, value);
    GameStatistics& game = game_of(key);
    ++game.facts;
    game.valued += fact.bounds.settles(Precision::value) ? 1 : 0;
    game.exact += fact.bounds.exact() ? 1 : 0;
    credit(fact);
  });
  return statistics;
}

}  // namespace firstmove::storage
