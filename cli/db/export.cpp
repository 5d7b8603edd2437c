#include <fmt/core.h>

#include <memory>
#include <set>
#include <string>
#include <utility>

#include "cli/commands/commands.h"
#include "cli/frame/output.h"
#include "database/snapshot.h"
#include "database/stored_game.h"
#include "report/views/fact_rows.h"
#include "solver/registry.h"
#include "storage/admin/listing.h"

namespace firstmove::cli {

namespace {

void mention_tables(const std::filesystem::path& store, std::string_view only) {
  std::set<std::string> games;
  for (const storage::TableEntry& table :
       storage::list_tables(storage::KeyValueStore(store, storage::Access::read), only)) {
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

}  // namespace

ExitCode db_export(const Options& options) {
  constexpr std::size_t kLarge = std::size_t{1} << 16U;
  std::unique_ptr<Game> game = options.setup.game.empty() ? nullptr : make_game(options.setup.game);
  const std::string only = game ? game->name() : "";
  Output output(options);
  const report::Format format = output.style().format;

  std::string text;
  report::put_facts_header(text, format);
  // Only to tell which imports still stand.
  std::unique_ptr<database::Snapshot> snapshot;
  const auto put = [&](std::string_view name, const Fact& fact, bool imported) {
    if (!game || game->name() != name) {
      snapshot.reset();
      game = database::stored_game(options.store(), name);
    }
    if (imported && !snapshot)
      snapshot = std::make_unique<database::Snapshot>(*game, options.store());
    if (imported && !snapshot->imported(fact.position)) return;
    report::put_fact(text, format, *game, fact, imported);
    if (text.size() >= kLarge) output.write(std::exchange(text, {}));
  };
  storage::list_facts(options.store(), only, put);
  output.write(text);
  mention_tables(options.store(), only);
  return ExitCode::done;
}

}  // namespace firstmove::cli
