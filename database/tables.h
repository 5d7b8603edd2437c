// Looks up positions in a game's retrograde tables.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "solver/game.h"
#include "storage/facts/table_entry.h"

namespace firstmove::database {

class LayeredReader;
class TableReader;

/// Of the tables that it is given, it uses the whole ones. For one thread.
class Tables {
 public:
  Tables(const Game& game, const std::vector<storage::TableEntry>& entries);
  ~Tables();
  Tables(const Tables&) = delete;
  Tables& operator=(const Tables&) = delete;

  [[nodiscard]] bool empty() const { return readers_.empty() && layered_.empty(); }
  /// Of a folded position. Throws SystemError if a table is damaged there.
  std::optional<Fact> find(const Position& position);

 private:
  const Game& game_;
  /// The exact ones first.
  std::vector<std::unique_ptr<TableReader>> readers_;
  /// Those that have files open, the latest last.
  std::deque<TableReader*> awake_;
  /// In their place, for a game whose pieces move.
  std::vector<std::unique_ptr<LayeredReader>> layered_;
};

}  // namespace firstmove::database
