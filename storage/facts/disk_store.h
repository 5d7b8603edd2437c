// One game's records in the store on disk. database/database.h decides what may be answered from
// them.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "storage/facts/fact_store.h"
#include "storage/rocksdb/key_value_store.h"
#include "storage/rocksdb/records.h"
#include "storage/runs/run.h"

namespace firstmove::storage {

/// As `merge_into`. But if `news` adds the move for a lower bound, that bound is credited to its
/// run.
bool narrow(Fact& known, const Fact& news);

/// The retrograde tables of a game, or of all games if `game` is empty.
std::vector<TableEntry> list_tables(const KeyValueStore& key_values, std::string_view game);

/// As a FactStore, it has the proven facts. Opening it throws InDispute if those are in dispute.
class DiskStore final : public FactStore {
 public:
  /// Opens a store to read it.
  DiskStore(const std::filesystem::path& folder, std::string game);
  /// Opens or makes a store to write to it. The run is recorded with its first new fact.
  DiskStore(const std::filesystem::path& folder, std::string game, Run run);
  /// The same on a store that is open already, which several games may share.
  DiskStore(std::shared_ptr<KeyValueStore> key_values, std::string game, std::optional<Run> run);

  [[nodiscard]] std::optional<Fact> find(const Position& position) const override {
    return find(Record::fact, position);
  }
  /// Among the proven, the certified or the imported facts.
  [[nodiscard]] std::optional<Fact> find(Record record, const Position& position) const;
  [[nodiscard]] bool has_any(Record record) const;
  [[nodiscard]] bool empty() const override { return !has_any(Record::fact); }
  [[nodiscard]] Work lead(const Position& position) const override;
  [[nodiscard]] std::optional<Checkpoint> checkpoint(const Question& question) const override;

  /// A new bound is credited to this run.
  void keep(const Fact& fact) override;
  /// Marks a fact as borne out by a certificate.
  void certify(const Fact& fact);
  /// Stores `news` merged into `imported`, which is what still stands of the position's imports.
  void keep_imported(Fact imported, const Fact& news);
  void keep(const Lead& lead) override;
  void keep(const Checkpoint& checkpoint) override;
  /// A run that is done in a moment and has kept nothing leaves no record.
  void report(const Status& status) override;
  void commit() override { key_values_->commit(); }
  void begin_commit() override { key_values_->begin_commit(); }
  [[nodiscard]] bool committing() override { return key_values_->committing(); }
  void note_work(const Position& position, Work work) override;
  void expect_more_look_ups() override { key_values_->expect_more_look_ups(); }

  [[nodiscard]] std::vector<TableEntry> tables() const { return list_tables(*key_values_, game_); }
  /// The table that is listed for a folded position, or else a new one.
  TableEntry open_table(const Position& root, Precision precision);
  /// Lists a table as it now is, at once.
  void keep(const TableEntry& table);

  /// This run's number. The first call records the run.
  RunId run_id();
  [[nodiscard]] std::optional<Run> find_run(RunId run) const;
  [[nodiscard]] const KeyValueStore& key_values() const { return *key_values_; }

 private:
  /// The same fact, credited to this run.
  Fact own(Fact fact);

  std::shared_ptr<KeyValueStore> key_values_;
  std::string game_;
  bool has_facts_ = false;
  bool has_certified_ = false;
  bool has_imports_ = false;
  /// Whether a lead may be stored. A batch of easy positions then looks for none.
  bool has_leads_ = false;
  /// This run, until it is recorded.
  std::optional<Run> run_;
  RunId run_id_ = 0;
};

}  // namespace firstmove::storage
