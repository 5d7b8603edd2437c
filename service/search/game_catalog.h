// The games that clients may name, with a database for each that was lately asked about.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "database/shared_database.h"
#include "service/api/service.h"

namespace firstmove::service {

/// The name that people use, such as "Connect Four 6×5".
std::string label_of(const Game& game);

/// Threads may share it.
class GameCatalog {
 public:
  explicit GameCatalog(const Settings& settings);

  /// The games of the settings, and then the usual ones.
  [[nodiscard]] const std::vector<std::shared_ptr<const Game>>& offered() const { return offered_; }

  /// The database of a game that is offered, built in or in the store. No name leads to a file.
  /// Throws InputError.
  std::shared_ptr<database::SharedDatabase> database_of(std::string_view name);
  [[nodiscard]] std::shared_ptr<const Game> game_named(std::string_view name) const;

 private:
  struct Entry {
    std::shared_ptr<database::SharedDatabase> shared;
    /// The last name that it was asked for by, other than its own. Making a game takes long.
    std::string alias;
  };

  std::shared_ptr<database::SharedDatabase> find(std::string_view name);

  const Settings& settings_;
  std::vector<std::shared_ptr<const Game>> offered_;
  std::mutex mutex_;
  /// The latest first.
  std::list<Entry> open_;
};

}  // namespace firstmove::service
