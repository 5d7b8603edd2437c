#include "database/stored_game.h"

#include <fmt/core.h>

#include <utility>

#include "solver/board/rule_set.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "storage/runs/logbook.h"

namespace firstmove::database {

storage::Run start_run(const Game& game, std::string_view build, std::string command) {
  const std::string definition = game.definition();
  return storage::start_run(std::string(build), std::move(command),
                            definition == game.name() ? "" : definition);
}

bool is_name_of_rules(std::string_view name) {
  return name.starts_with(kRulesPrefix) &&
         name.find_first_not_of("0123456789abcdef", kRulesPrefix.size()) == std::string_view::npos;
}

std::unique_ptr<Game> stored_game(const std::filesystem::path& store, std::string_view name) {
  if (!is_name_of_rules(name)) return make_game(name);
  const std::string rules = storage::stored_rules(store, std::string(name));
  if (rules.empty())
    throw InputError(fmt::format("the store has no rules for '{:.40}': name their file", name));
  std::unique_ptr<Game> game = make_game(rules);
  if (game->name() != name)
    throw SystemError(fmt::format("the store's rules for '{}' are those of another game", name));
  return game;
}

}  // namespace firstmove::database
