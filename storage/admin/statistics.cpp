#include "storage/admin/statistics.h"

#include "storage/facts/disk_store.h"
#include "storage/runs/disputes.h"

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
  const auto each = [&](Record record, auto visit) {
    key_values.scan(prefix_of(record), [&](std::string_view key, std::string_view value) {
      visit(key, value);
      return true;
    });
  };
  const auto game_of = [&](std::string_view key) -> GameStatistics& {
    const auto known = statistics.games.find(game_in(key));
    return known != statistics.games.end() ? known->second
                                           : statistics.games[std::string(game_in(key))];
  };
  each(Record::run,
       [&](auto key, auto value) { statistics.runs[run_in(key)].run = decode_run(value); });
  each(Record::lead, [&](auto key, auto /*value*/) { ++game_of(key).leads; });
  each(Record::certified, [&](auto key, auto /*value*/) { ++game_of(key).certified; });
  for (const Dispute& dispute : list_disputes(key_values, ""))
    statistics.games[dispute.game].contradictions += dispute.about_imports ? 0 : 1;
  const auto credit = [&](const Fact& fact) {
    if (fact.lo_run != 0) ++statistics.runs[fact.lo_run].facts;
    if (fact.hi_run != 0 && fact.hi_run != fact.lo_run) ++statistics.runs[fact.hi_run].facts;
  };
  each(Record::imported, [&](auto key, auto value) {
    ++game_of(key).imported;
    credit(decode_fact({}, value));
  });
  each(Record::fact, [&](auto key, auto value) {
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
