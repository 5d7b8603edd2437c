// All that a server knows of one game: the store as it lately was, and what searches have added.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>

#include "database/database.h"

namespace firstmove::database {

/// Threads may share it. It never writes facts to the store, as a server that did would stand in
/// the way of every batch.
class SharedDatabase {
 public:
  SharedDatabase(std::shared_ptr<const Game> game, std::optional<std::filesystem::path> folder,
                 Imports imports, storage::Books books = {})
      : game_(std::move(game)),
        folder_(std::move(folder)),
        imports_(imports),
        books_(std::move(books)) {}

  [[nodiscard]] const Game& game() const { return *game_; }

  /// For one request. It opens the store again if a writer has changed that. Other callers do not
  /// wait for this, unless what they would get is old.
  Database open();
  /// After a contradiction: forgets what searches have added, and looks at the store again.
  void forget();

 private:
  using Clock = std::chrono::steady_clock;

  struct State {
    std::shared_ptr<Snapshot> snapshot;
    std::shared_ptr<Unstored> unstored;
    /// The runs that the snapshot has as withdrawn.
    std::size_t withdrawn = 0;
    Clock::time_point next_look;
  };

  State current();
  [[nodiscard]] State refreshed(State state) const;

  std::shared_ptr<const Game> game_;
  std::optional<std::filesystem::path> folder_;
  Imports imports_;
  storage::Books books_;

  std::mutex opening_;
  /// Guards `state_`.
  std::mutex mutex_;
  State state_;
};

}  // namespace firstmove::database
