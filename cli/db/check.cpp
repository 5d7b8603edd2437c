#include <fmt/core.h>

#include <set>

#include "cli/commands/commands.h"
#include "cli/frame/output.h"
#include "database/fact_check.h"
#include "database/stored_game.h"
#include "jobs/retrograde/retro.h"
#include "report/formats/sheet.h"
#include "storage/admin/statistics.h"
#include "storage/files/damage.h"
#include "storage/rocksdb/key_value_store.h"

namespace firstmove::cli {
namespace {

struct Findings {
  report::Sheet faults{{"game", "fault"}};
  std::uint64_t facts = 0;
  std::uint64_t tables = 0;
};

void check_store(const std::filesystem::path& folder, Findings& findings) {
  auto& faults = findings.faults.rows;
  storage::KeyValueStore(folder, storage::Access::read).verify();
  const storage::Statistics statistics = storage::gather_statistics(folder);
  findings.tables = statistics.tables.size();
  std::set<std::string> damaged;
  for (const storage::TableEntry& table : statistics.tables) {
    for (const std::string& fault :
         jobs::check_table(*database::stored_game(folder, table.game), table)) {
      faults.push_back({table.game, fault});
      damaged.insert(table.game);
    }
  }
  for (const auto& [name, game] : statistics.games) {
    if (game.contradictions > 0) {
      faults.push_back({name, "some proofs contradict each other (see `firstmove db withdraw`)"});
    }
    if (game.contradictions > 0 || damaged.contains(name)) continue;
    const database::FactCheck check =
        database::check_facts(*database::stored_game(folder, name), folder);
    findings.facts += check.facts;
    for (const std::string& fault : check.faults) faults.push_back({name, fault});
    if (check.wrong > check.faults.size())
      faults.push_back({name, fmt::format("and so on, for {} facts in all", check.wrong)});
  }
}

}  // namespace

ExitCode db_check(const Options& options) {
  Output output(options);
  Findings findings;
  try {
    check_store(options.store(), findings);
  } catch (const storage::Damage& damage) {
    findings.faults.rows.push_back({"", damage.what()});
  }

  const std::string list = write_sheet(findings.faults, output.style().format);
  if (output.style().format == report::Format::json) {
    output.write(fmt::format("{{\"facts\":{},\"tables\":{},\"faults\":{}}}\n", findings.facts,
                             findings.tables, list));
  } else if (output.is_prose() && findings.faults.rows.empty()) {
    output.write(report::paragraph(fmt::format(
        "The store '{}' and its tables match their checksums, and its {} facts agree with their "
        "children.",
        options.store().string(), report::grouped(findings.facts))));
  } else {
    output.write(list);
  }
  return findings.faults.rows.empty() ? ExitCode::done : ExitCode::check_failed;
}

}  // namespace firstmove::cli
