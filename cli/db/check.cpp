#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "cli/commands/commands.h"
#include "database/fact_check.h"
#include "database/stored_game.h"
#include "jobs/retrograde/retro.h"
#include "report/formats/json.h"
#include "storage/admin/statistics.h"
#include "storage/files/damage.h"
#include "storage/rocksdb/key_value_store.h"
#include "storage/runs/disputes.h"

namespace firstmove::cli {
namespace {

struct Findings {
  report::Sheet faults{{"game", "fault"}};
  std::uint64_t facts = 0;
  std::uint64_t tables = 0;
};

void check_store(const std::filesystem::path& folder, Findings& findings) {
  auto& faults = findings.faults.rows;
  const storage::KeyValueStore key_values(folder, storage::Access::read);
  key_values.verify();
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
  for (const storage::Dispute& dispute : storage::list_disputes(key_values, "")) {
    if (dispute.about_imports) continue;
    faults.push_back(
        {dispute.game,
         fmt::format("some proofs contradict each other: {}. To end that, `firstmove db withdraw` "
                     "the wrong run (this involves run {})",
                     dispute.reason, fmt::join(dispute.runs, ", "))});
  }
  for (const auto& [name, game] : statistics.games) {
    if (game.contradictions > 0 || damaged.contains(name)) continue;
    const auto note = [&, &of = name](const std::string& fault) { faults.push_back({of, fault}); };
    findings.facts += database::check_facts(*database::stored_game(folder, name), folder, note);
  }
}

struct Check final : Command {
  Check() : Command("db check", "Find damage, and facts that disagree") { store.add(options); }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    const Output output = open_output();
    Findings findings;
    try {
      check_store(store.folder(), findings);
    } catch (const storage::Damage& damage) {
      findings.faults.rows.push_back({"", damage.what()});
    }

    if (output.style().format == report::Format::json) {
      output.write(report::json_line({{"facts", findings.facts},
                                      {"tables", findings.tables},
                                      {"faults", report::json_of(findings.faults)}}));
    } else if (output.is_prose() && findings.faults.rows.empty()) {
      output.write(
          report::paragraph(fmt::format("The store '{}' and its tables match their checksums, and "
                                        "its {} facts agree with their "
                                        "children.",
                                        store.folder().string(), report::grouped(findings.facts)),
                            output.style().format));
    } else {
      output.write(findings.faults);
    }
    return findings.faults.rows.empty() ? ExitCode::done : ExitCode::check_failed;
  }
};

}  // namespace

std::unique_ptr<Command> db_check_command() { return std::make_unique<Check>(); }

}  // namespace firstmove::cli
