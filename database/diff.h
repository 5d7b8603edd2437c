// Compares the proofs of two stores, position by position.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "solver/game.h"
#include "storage/rocksdb/key_value_store.h"

namespace firstmove::database {

enum class Difference : std::uint8_t {
  same,
  only_here,
  only_there,
  narrower_here,
  narrower_there,
  conflict
};

/// The bounds lie within the game's limits. A store that has no fact has no bounds.
struct ComparedPosition {
  const Position& position;
  Difference difference;
  std::optional<Interval> here;
  std::optional<Interval> there;
};

/// It reads stores whose proofs are in dispute too, and writes nothing.
class StoreDiff {
 public:
  /// Throws InputError if a store is missing.
  StoreDiff(const std::filesystem::path& here, const std::filesystem::path& there);

  /// The names of the games of which either store has proofs or whole retrograde tables.
  [[nodiscard]] std::set<std::string> games() const;
  [[nodiscard]] std::unique_ptr<Game> game_named(const std::string& name) const;

  /// Visits each position of which either store has a fact, or which is the root of a table. The
  /// tables answer for those positions too. Where each store has one narrower bound, the position
  /// is visited for both.
  void compare(const Game& game, const std::function<void(const ComparedPosition&)>& visit) const;

 private:
  storage::KeyValueStore here_;
  storage::KeyValueStore there_;
};

}  // namespace firstmove::database
