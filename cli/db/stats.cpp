#include "cli/commands/commands.h"
#include "database/stored_game.h"
#include "report/formats/document.h"
#include "report/formats/json.h"
#include "storage/admin/statistics.h"
#include "storage/files/folder.h"

namespace firstmove::cli {
namespace {

struct Stats final : Command {
  Stats() : Command("db stats", "What the store holds") { store.add(options); }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    using report::Format;
    const Output output = open_output();
    const storage::Statistics statistics = storage::gather_statistics(store.folder());

    report::Sheet games{
        {"game", "facts", "valued", "exact", "imported", "leads", "contradictions", "certified"}};
    std::uint64_t facts = 0;
    std::uint64_t contradictions = 0;
    for (const auto& [game_name, game] : statistics.games) {
      games.rows.push_back({game_name, game.facts, game.valued, game.exact, game.imported,
                            game.leads, game.contradictions, game.certified});
      facts += game.facts;
      contradictions += game.contradictions;
    }
    report::Sheet runs{{"run", "facts", "state", "started", "host", "build", "command"}};
    for (const auto& [id, entry] : statistics.runs) {
      runs.rows.push_back({std::uint64_t{id}, entry.facts,
                           entry.run.withdrawn ? "withdrawn" : "kept", entry.run.started(),
                           entry.run.host, entry.run.build, entry.run.command});
    }

    report::Sheet tables{{"game", "moves", "kind", "state", "bytes", "run"}};
    for (const storage::TableEntry& table : statistics.tables) {
      tables.rows.push_back(
          {table.game, database::stored_game(store.folder(), table.game)->moves_to(table.root),
           table.precision == Precision::exact ? "exact" : "value",
           table.whole ? "whole" : "unfinished", std::uint64_t{storage::bytes_in(table.folder())},
           std::uint64_t{table.run}});
    }

    const Format format = output.style().format;
    if (format == Format::csv) {
      output.write(write_sheet(games, format));
    } else if (format == Format::json) {
      output.write(report::json_line({{"format", storage::kFormatVersion},
                                      {"bytes", statistics.bytes},
                                      {"facts", facts},
                                      {"games", json_of(games)},
                                      {"runs", json_of(runs)},
                                      {"tables", json_of(tables)}}));
    } else {
      report::Document document({format});
      document.line(fmt::format("The store '{}' has format {}, and holds {} facts in {} bytes.",
                                store.folder().string(), storage::kFormatVersion,
                                report::grouped(facts), report::grouped(statistics.bytes)));
      document.blank_line().table(games).blank_line().table(runs);
      if (!tables.rows.empty())
        document.blank_line().line("Retrograde tables:").blank_line().table(tables);
      output.write(document.take());
    }
    if (contradictions == 0) return ExitCode::done;
    remark("the store holds facts that contradict each other, which means a bug or bad memory");
    return ExitCode::check_failed;
  }
};

}  // namespace

std::unique_ptr<Command> db_stats_command() { return std::make_unique<Stats>(); }

}  // namespace firstmove::cli
