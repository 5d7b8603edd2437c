#include "database/snapshot.h"

#include <utility>

#include "database/lookup.h"

namespace firstmove::database {
namespace {

using storage::DiskStore;
using storage::Record;

std::unique_ptr<DiskStore> open_reader(const Game& game,
                                       const std::optional<std::filesystem::path>& folder) {
  if (!folder || !storage::holds_store(*folder)) return nullptr;
  return std::make_unique<DiskStore>(*folder, game.name());
}

}  // namespace

Snapshot::Snapshot(const Game& game, const std::optional<std::filesystem::path>& folder)
    : game_(game),
      folder_(folder),
      dispute_files_(folder ? storage::dispute_files(*folder) : std::set<std::filesystem::path>{}),
      disk_(open_reader(game, folder)),
      tables_(game, disk_ ? disk_->tables() : std::vector<storage::TableEntry>{}) {
  if (has(Record::imported)) disputed_ = {disk_->key_values(), game.name()};
}

Snapshot::Snapshot(const Game& game, std::unique_ptr<DiskStore> writer)
    : game_(game),
      folder_(writer->key_values().folder()),
      dispute_files_(storage::dispute_files(writer->key_values().folder())),
      disk_(std::move(writer)),
      writing_(true),
      tables_(game, disk_->tables()),
      disputed_(disk_->key_values(), game.name()) {}

std::optional<Fact> Snapshot::tabled(const Position& position) const {
  if (tables_.empty()) return std::nullopt;
  const std::scoped_lock lock(tables_mutex_);
  return tables_.find(position);
}

std::optional<Fact> Snapshot::find(const Position& position) const {
  std::optional<Fact> stored = disk_ ? disk_->find(position) : std::nullopt;
  std::optional<Fact> fact = tabled(position);
  if (!fact) return stored;
  if (stored) merge_into(*fact, *stored);
  // A witness says for itself what it proves, and a table has none.
  if (stored) fact->witness = stored->witness;
  return fact;
}

Work Snapshot::lead(const Position& position) const { return disk_ ? disk_->lead(position) : 0; }

bool Snapshot::empty() const { return !has(Record::fact) && tables_.empty(); }

std::optional<Fact> Snapshot::imported(const Position& position) const {
  std::optional<Fact> import = disk_ ? disk_->find(Record::imported, position) : std::nullopt;
  if (!import) return std::nullopt;
  std::unique_lock lock(imports_mutex_);
  const bool disputed = disputed_.contains(*import);
  lock.unlock();
  if (!disputed && stands(*import)) return import;
  ++imports_left_out_;
  return std::nullopt;
}

bool Snapshot::stands(const Fact& import) const {
  if (empty()) return true;
  const std::optional<Disagreement> objection = objection_to(game_, *this, import);
  if (!objection) return true;
  // Runs after the proof have passed over this import, as this one does. Runs before it may have
  // built on it.
  const auto [import_run, proof_run] = objection->runs();
  std::unique_lock lock(imports_mutex_);
  const bool news = overruled_.insert(objection->runs()).second;
  lock.unlock();
  if (news) {
    dispute_import({.game = game_.name(),
                    .reason = "a proof has overruled an import",
                    .runs = {import_run},
                    .about_imports = true,
                    .last_run = proof_run});
  }
  return false;
}

void Snapshot::dispute_import(const storage::Dispute& dispute) const {
  const std::scoped_lock lock(imports_mutex_);
  const bool hides = disputed_.add(storage::list_runs(disk_->key_values()), dispute);
  if (hides && writing_) storage::record_dispute(disk_->key_values().folder(), dispute);
}

bool Snapshot::outdated() const {
  if (!folder_) return false;
  if (storage::dispute_files(*folder_) != dispute_files_) return true;
  return disk_ ? !writing_ && disk_->key_values().outdated() : storage::holds_store(*folder_);
}

}  // namespace firstmove::database
