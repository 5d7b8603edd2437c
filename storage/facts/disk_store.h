// One game's facts in the store on disk.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "storage/facts/fact_store.h"
#include "storage/rocksdb/key_value_store.h"
#include "storage/rocksdb/records.h"
#include "storage/runs/run.h"

namespace firstmove::storage {

/// What becomes of the facts that came from a file, and were not proven here.
enum class Imports : std::uint8_t {
  hidden,
  /// They narrow the proven facts. Whatever is kept may then rest on them, so it is kept as one of
  /// them. A proof overrules an import that contradicts it.
  trusted,
};

/// Throws Contradiction if two proofs of the game, or of any if it is empty, have ever disagreed.
void check_no_conflict(const KeyValueStore& key_values, std::string_view game);

/// As `merge_into`, but a move that is new to a bound makes that the work of the newer run too.
bool narrow(Fact& known, const Fact& news);

/// Those of a game, or of all if it is empty.
std::vector<TableEntry> list_tables(const KeyValueStore& key_values, std::string_view game);

/// Opening it checks for a conflict.
class DiskStore final : public FactStore {
 public:
  /// Opens a store to read it.
  DiskStore(const std::filesystem::path& folder, std::string game,
            Imports imports = Imports::hidden);
  /// Opens or makes a store to write to it. The run is recorded with its first new fact.
  DiskStore(const std::filesystem::path& folder, std::string game, Run run,
            Imports imports = Imports::hidden);

  [[nodiscard]] std::optional<Fact> find(const Position& position) const override;
  [[nodiscard]] Work lead(const Position& position) const override;
  [[nodiscard]] std::optional<Checkpoint> checkpoint(const Question& question) const override;
  [[nodiscard]] bool empty() const override { return empty_; }
  /// A new bound is put down to this run. Of two proofs that contradict each other, both are kept.
  void keep(const Fact& fact) override;
  /// The same, and marks it as borne out by a certificate.
  void certify(const Fact& fact);
  void keep(const Lead& lead) override;
  void keep(const Checkpoint& checkpoint) override;
  /// A run that has kept nothing and has taken only a moment leaves no record.
  void report(const Status& status) override;
  void commit() override { key_values_.commit(); }

  [[nodiscard]] std::vector<TableEntry> tables() const override {
    return list_tables(key_values_, game_);
  }
  /// The table that is listed for a folded position, or else a new one.
  TableEntry open_table(const Position& root, Precision precision);
  /// Lists a table as it now is, at once.
  void keep(const TableEntry& table);

  [[nodiscard]] std::optional<Run> find_run(RunId run) const;
  /// As in KeyValueStore.
  [[nodiscard]] bool outdated() const { return key_values_.outdated(); }
  /// Whether the game has any, seen or not.
  [[nodiscard]] bool has_imports() const { return has_imports_; }
  /// The same store, as it is without its imports. It lives as long as this one.
  [[nodiscard]] const FactSource& proven() const { return proven_; }
  /// Likewise, with only what is certified.
  [[nodiscard]] const FactSource& certified() const { return certified_; }

 private:
  class View final : public FactSource {
   public:
    View(const DiskStore& store, Record record, const bool& empty)
        : store_(store), record_(record), empty_(empty) {}

    [[nodiscard]] std::optional<Fact> find(const Position& position) const override {
      return store_.find(record_, position);
    }
    [[nodiscard]] Work lead(const Position& position) const override {
      return store_.lead(position);
    }
    [[nodiscard]] bool empty() const override { return empty_; }

   private:
    const DiskStore& store_;
    Record record_;
    const bool& empty_;
  };

  DiskStore(const std::filesystem::path& folder, std::string game, Access access, Imports imports);
  [[nodiscard]] std::optional<Fact> find(Record record, const Position& position) const;
  void keep_imported(const Fact& news);
  void record_run();

  KeyValueStore key_values_;
  std::string game_;
  Imports imports_;
  bool empty_ = true;
  bool has_imports_ = false;
  bool none_certified_ = true;
  /// Until it is recorded.
  std::optional<Run> run_;
  RunId run_id_ = 0;
  View proven_{*this, Record::fact, empty_};
  View certified_{*this, Record::certified, none_certified_};
};

}  // namespace firstmove::storage
