#include "service/search/game_catalog.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "database/stored_game.h"
#include "input/text/text.h"
#include "service/api/limits.h"
#include "solver/core/error.h"
#include "solver/registry.h"

namespace firstmove::service {
namespace {

constexpr std::array kUsualGames{"connect4",
                                 "connect4:6x5",
                                 "connect4:8x7",
                                 "hex:5",
                                 "hex:7",
                                 "hex:11",
                                 "connect6",
                                 "connect:3x3:k=3:p=1:q=1",
                                 "connect:4x4:k=3:p=1:q=1",
                                 "loa:4"};

/// The beginnings of games' names, and what people call those games. The first that fits counts.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kLabels{
    {{"connect4:7x6", "Connect Four"},
     {"connect4", "Connect Four"},
     {"hex", "Hex"},
     {"connect6:19x19", "Connect6"},
     {"connect6", "Connect6"},
     {"connect:3x3:k=3:p=1:q=1", "Tic-tac-toe"},
     {"connect:4x4:k=3:p=1:q=1", "Three in a row 4×4"},
     {"connect", "Stones in a row"},
     {"loa", "Lines of Action"}}};

/// A definition of rules is no such name, and neither is a path.
bool is_plain_name(std::string_view name) {
  constexpr std::size_t kLongest = 40;
  return name.size() <= kLongest && !name.starts_with("rules") &&
         name.find_first_not_of(
             "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789:=- ") ==
             std::string::npos;
}

}  // namespace

std::string label_of(const Game& game) {
  const std::string name = game.name() + ':';
  for (const auto& [start, words] : kLabels) {
    if (!name.starts_with(std::string(start) + ':')) continue;
    std::string label(words);
    for (std::size_t at = start.size() + 1; at < name.size(); at = name.find(':', at) + 1) {
      std::string part = name.substr(at, name.find(':', at) - at);
      if (part.find('=') == std::string::npos) {
        const std::size_t times = part.find('x');
        part = fmt::format("{}×{}", part.substr(0, times),
                           times == std::string::npos ? part : part.substr(times + 1));
      }
      label += ' ' + part;
    }
    return label;
  }
  return game.title();
}

GameCatalog::GameCatalog(const Settings& settings) : settings_(settings) {
  std::vector<std::string> definitions = settings.games;
  definitions.insert(definitions.end(), kUsualGames.begin(), kUsualGames.end());
  for (const std::string& definition : definitions) {
    std::shared_ptr<const Game> game = make_game(definition);
    const auto same = [&](const auto& other) { return other->name() == game->name(); };
    if (std::ranges::none_of(offered_, same)) offered_.push_back(std::move(game));
  }
}

std::shared_ptr<const Game> GameCatalog::game_named(std::string_view name) const {
  for (const auto& game : offered_) {
    if (game->name() == name) return game;
  }
  if (is_plain_name(name)) return make_game(name);
  if (settings_.store && database::is_name_of_rules(name))
    return database::stored_game(*settings_.store, name);
  throw InputError(fmt::format(
      "unknown game '{}': a rule file must be given to `serve`, and /api/games then has its name",
      input::excerpt(name)));
}

std::shared_ptr<database::SharedDatabase> GameCatalog::find(std::string_view name) {
  const auto entry = std::ranges::find_if(open_, [&](const Entry& each) {
    return each.alias == name || each.shared->game().name() == name;
  });
  if (entry == open_.end()) return nullptr;
  open_.splice(open_.begin(), open_, entry);
  return entry->shared;
}

std::shared_ptr<database::SharedDatabase> GameCatalog::database_of(std::string_view name) {
  // It may be the last to hold a store, which is better closed after the lock.
  Entry dropped;
  std::unique_lock lock(mutex_);
  if (auto shared = find(name)) return shared;
  lock.unlock();
  const std::shared_ptr<const Game> game = game_named(name);
  lock.lock();
  const auto imports =
      settings_.trust_imports ? database::Imports::trusted : database::Imports::hidden;
  if (!find(game->name()))
    open_.push_front({std::make_shared<database::SharedDatabase>(game, settings_.store, imports,
                                                                 settings_.books),
                      {}});
  open_.front().alias = name;
  if (open_.size() > kMostOpenGames) {
    dropped = std::move(open_.back());
    open_.pop_back();
  }
  return open_.front().shared;
}

}  // namespace firstmove::service
