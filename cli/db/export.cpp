#include <set>

#include "cli/commands/commands.h"
#include "database/snapshot.h"
#include "database/stored_game.h"
#include "report/views/fact_rows.h"
#include "storage/admin/listing.h"
#include "storage/admin/withdrawal.h"

namespace firstmove::cli {
namespace {

void mention_tables(const storage::KeyValueStore& store, std::string_view only) {
  std::set<std::string> games;
  for (const storage::TableEntry& table : storage::list_tables(store, only)) {
    if (table.whole) games.insert(table.game);
  }
  for (const std::string& game : games) {
    remark(fmt::format(
        "the positions in the retrograde tables of {0} are left out. For rows of them, use "
        "`firstmove table {0} --plies N --out rows.csv` or `firstmove query {0} --batch FILE`; "
        "`firstmove db backup` and `db merge` copy whole tables",
        game));
  }
}

struct Export final : Command {
  std::string given;

  Export() : Command("db export", "Write out the facts", "csv|json") {
    options.text("GAME", "", "Only those of this game", given);
    store.add(options);
  }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    constexpr std::size_t kLarge = std::size_t{1} << 16U;
    std::unique_ptr<Game> game = given.empty() ? nullptr : make_game(definition_of(given));
    const std::string only = game ? game->name() : "";
    const Output output = open_output();
    const report::Format format = output.style().format;

    std::string text;
    report::put_facts_header(text, format);
    // Only to tell which imports still stand.
    std::unique_ptr<database::Snapshot> snapshot;
    const auto put = [&](bool imported, std::string_view game_name, const Fact& fact) {
      if (!game || game->name() != game_name) {
        snapshot.reset();
        game = database::stored_game(store.folder(), game_name);
      }
      if (imported && !snapshot)
        snapshot = std::make_unique<database::Snapshot>(*game, store.folder());
      if (imported && !snapshot->imported(fact.position)) return;
      report::put_fact(text, format, *game, fact, imported);
      if (text.size() >= kLarge) output.write(std::exchange(text, {}));
    };
    const storage::KeyValueStore records(store.folder(), storage::Access::read);
    check_no_withdrawal(records);
    check_no_dispute(records, only);
    each_fact(records, storage::Record::fact, only, std::bind_front(put, false));
    each_fact(records, storage::Record::imported, only, std::bind_front(put, true));
    output.write(text);
    mention_tables(records, only);
    return ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> db_export_command() { return std::make_unique<Export>(); }

}  // namespace firstmove::cli
