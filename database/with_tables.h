// A store's facts together with its retrograde tables, so that nothing else need know of those.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "solver/game.h"
#include "storage/facts/fact_store.h"

namespace firstmove::database {

class LayeredReader;
class TableReader;

/// The whole ones among some. For one thread.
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

class SourceWithTables final : public storage::FactSource {
 public:
  SourceWithTables(const storage::FactSource& facts, Tables& tables)
      : facts_(facts), tables_(tables) {}

  /// Throws Contradiction if a table and a fact disagree.
  [[nodiscard]] std::optional<Fact> find(const Position& position) const override;
  [[nodiscard]] Work lead(const Position& position) const override { return facts_.lead(position); }
  [[nodiscard]] bool empty() const override { return facts_.empty() && tables_.empty(); }

 private:
  const storage::FactSource& facts_;
  Tables& tables_;
};

class StoreWithTables final : public storage::FactStore {
 public:
  StoreWithTables(const Game& game, storage::FactStore& store)
      : store_(store), tables_(game, store.tables()) {}

  [[nodiscard]] std::optional<Fact> find(const Position& position) const override {
    return both_.find(position);
  }
  [[nodiscard]] Work lead(const Position& position) const override { return both_.lead(position); }
  [[nodiscard]] bool empty() const override { return both_.empty(); }
  [[nodiscard]] std::optional<storage::Checkpoint> checkpoint(
      const Question& question) const override {
    return store_.checkpoint(question);
  }
  /// What a table says already is not stored again.
  void keep(const Fact& fact) override;
  void keep(const Lead& lead) override { store_.keep(lead); }
  void keep(const storage::Checkpoint& checkpoint) override { store_.keep(checkpoint); }
  void commit() override { store_.commit(); }

 private:
  storage::FactStore& store_;
  Tables tables_;
  SourceWithTables both_{store_, tables_};
};

}  // namespace firstmove::database
