#include <memory>
#include <string>
#include <utility>

#include "analysis/fact_rows.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "jobs/stored_game.h"
#include "solver/registry.h"
#include "storage/listing.h"

namespace firstmove::cli {

ExitCode db_export(const Options& options) {
  constexpr std::size_t kLarge = std::size_t{1} << 16U;
  std::unique_ptr<Game> game = options.setup.game.empty() ? nullptr : make_game(options.setup.game);
  const std::string only = game ? game->name() : "";
  Output output(options);
  const analysis::Format format = output.style().format;

  std::string text;
  analysis::put_facts_header(text, format);
  storage::list_facts(options.store(), only,
                      [&](std::string_view name, const Fact& fact, bool imported) {
                        if (!game || game->name() != name)
                          game = jobs::stored_game(options.store(), name);
                        analysis::put_fact(text, format, *game, fact, imported);
                        if (text.size() >= kLarge) output.write(std::exchange(text, {}));
                      });
  output.write(text);
  return ExitCode::done;
}

}  // namespace firstmove::cli
