// One game's facts in a store: its proofs, its retrograde tables, and the imports that still stand.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <set>

#include "database/tables.h"
#include "solver/core/disagreement.h"
#include "storage/facts/disk_store.h"
#include "storage/runs/disputes.h"

namespace firstmove::database {

/// A reader's snapshot shows the store as it was when it was opened, and threads may share it.
/// Positions are folded. As a FactSource, it has the proofs and the tables.
class Snapshot final : public storage::FactSource {
 public:
  /// Of the store in `folder`, and empty if there is none. With that store's `writer`, it sees the
  /// writer's changes.
  Snapshot(const Game& game, const std::optional<std::filesystem::path>& folder,
           std::unique_ptr<storage::DiskStore> writer = nullptr);

  /// Throws Contradiction if a table and a proof disagree.
  [[nodiscard]] std::optional<Fact> find(const Position& position) const override;
  [[nodiscard]] Work lead(const Position& position) const override;
  [[nodiscard]] bool empty() const override;

  [[nodiscard]] std::optional<Fact> tabled(const Position& position) const;
  /// Nothing, if it is in dispute: that is, if a proof of the position or of its moves excludes it,
  /// or if it may rest on another such import.
  [[nodiscard]] std::optional<Fact> imported(const Position& position) const;
  /// From now on the import at the dispute's position answers nothing, nor do the facts that may
  /// rest on its runs. A writer records that.
  void dispute_import(storage::Dispute dispute) const;

  [[nodiscard]] bool has(storage::Record record) const { return disk_ && disk_->has_any(record); }
  [[nodiscard]] bool has_tables() const { return !tables_.empty(); }
  [[nodiscard]] bool writing() const { return writing_; }
  /// Null if there is no store.
  [[nodiscard]] storage::DiskStore* disk() const { return disk_.get(); }
  /// Whether a reader would see more if it opened the store again.
  [[nodiscard]] bool outdated() const;
  /// Whether a look-up has given a fact that an earlier run imported, or found on trust.
  [[nodiscard]] bool has_used_imports() const { return used_imports_; }
  /// Counts the look-ups that have passed over an import in dispute.
  [[nodiscard]] std::uint64_t imports_left_out() const { return imports_left_out_; }

 private:
  /// Compares every import with the proofs, if some are newer than a run that trusted imports.
  void check_all_imports() const;
  /// Returns whether the proofs allow an import.
  [[nodiscard]] bool stands(const Fact& import) const;

  const Game& game_;
  std::optional<std::filesystem::path> folder_;
  /// Listed before the store is opened, so that none is missed.
  std::set<std::filesystem::path> dispute_files_;
  bool writing_;
  std::unique_ptr<storage::DiskStore> disk_;

  mutable std::mutex tables_mutex_;
  mutable Tables tables_;

  /// As they were at the opening, if there are imports.
  storage::Runs runs_;
  mutable std::once_flag all_imports_checked_;
  mutable std::atomic<bool> used_imports_ = false;
  /// Guards `disputed_`.
  mutable std::mutex imports_mutex_;
  mutable storage::DisputedImports disputed_;
  mutable std::atomic<std::uint64_t> imports_left_out_ = 0;
};

}  // namespace firstmove::database
