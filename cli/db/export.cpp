#include <memory>
#include <string>
#include <utility>

#include "cli/commands/commands.h"
#include "cli/frame/output.h"
#include "database/stored_game.h"
#include "report/views/fact_rows.h"
#include "solver/registry.h"
#include "storage/admin/listing.h"

namespace firstmove::cli {

ExitCode db_export(const Options& options) {
  constexpr std::size_t kLarge = std::size_t{1} << 16U;
  std::unique_ptr<Game> game = options.setup.game.empty() ? nullptr : make_game(options.setup.game);
  const std::string only = game ? game->name() : "";
  Output output(options);
  const report::Format format = output.style().format;

  std::string text;
  report::put_facts_header(text, format);
  storage::list_facts(options.store(), only,
                      [&](std::string_view name, const Fact& fact, bool imported) {
                        if (!game || game->name() != name)
                          game = database::stored_game(options.store(), name);
                        report::put_fact(text, format, *game, fact, imported);
                        if (text.size() >= kLarge) output.write(std::exchange(text, {}));
                      });
  output.write(text);
  return ExitCode::done;
}

}  // namespace firstmove::cli
