#include "database/snapshot.h"

#include <utility>

#include "database/lookup.h"
#include "storage/admin/listing.h"

namespace firstmove::database {
namespace {

using storage::DiskStore;
using storage::Record;
using storage::Run;

std::unique_ptr<DiskStore> open_reader(const Game& game,
                                       const std::optional<std::filesystem::path>& folder) {
  if (!folder || !storage::holds_store(*folder)) return nullptr;
  return std::make_unique<DiskStore>(*folder, game.name());
}

}  // namespace

Snapshot::Snapshot(const Game& game, const std::optional<std::filesystem::path>& folder,
                   std::unique_ptr<DiskStore> writer)
    : game_(game),
      folder_(folder),
      dispute_files_(folder ? storage::dispute_files(*folder) : std::set<std::filesystem::path>{}),
      writing_(writer != nullptr),
      disk_(writing_ ? std::move(writer) : open_reader(game, folder)),
      tables_(game, disk_ ? disk_->tables() : std::vector<storage::TableEntry>{}) {
  if (!has(Record::imported)) return;
  runs_ = storage::list_runs(disk_->key_values());
  disputed_ = {disk_->key_values(), game_.name()};
}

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
  const auto earlier = [&](RunId id) { return runs_.contains(id); };
  const auto on_trust = [&](RunId id) {
    return earlier(id) && runs_.at(id).kind == Run::Kind::trust;
  };
  if (on_trust(import->lo_run) || on_trust(import->hi_run))
    std::call_once(all_imports_checked_, [&] { check_all_imports(); });
  std::unique_lock lock(imports_mutex_);
  const bool disputed = disputed_.contains(*import);
  lock.unlock();
  if (disputed || !stands(*import)) {
    ++imports_left_out_;
    return std::nullopt;
  }
  if (earlier(import->lo_run) || earlier(import->hi_run)) used_imports_ = true;
  return import;
}

// What a run found on trust does not say which imports it rests on.
void Snapshot::check_all_imports() const {
  bool trusted = false;
  bool newer_proofs = has_tables();
  for (const auto& [id, run] : runs_) {
    if (run.game != game_.name()) continue;
    trusted = trusted || run.kind == Run::Kind::trust;
    // The number of a run that was merged in says nothing of its time.
    newer_proofs = newer_proofs || run.parents || (trusted && run.kind == Run::Kind::proof);
  }
  if (!newer_proofs || empty()) return;
  each_fact(disk_->key_values(), Record::imported, game_.name(),
            [&](auto /*game*/, const Fact& import) { std::ignore = stands(import); });
}

bool Snapshot::stands(const Fact& import) const {
  if (empty()) return true;
  const std::optional<Disagreement> objection = objection_to(game_, *this, import);
  if (!objection) return true;
  // Every look-up finds this again, so the record is only for the runs that may have built on it.
  const auto [import_run, proof_run] = objection->runs();
  dispute_import({game_.name(), "a proof has overruled an import", {import_run, proof_run}});
  return false;
}

void Snapshot::dispute_import(storage::Dispute dispute) const {
  dispute.about_imports = true;
  dispute.last_run = runs_.empty() ? 0 : runs_.rbegin()->first;
  const std::scoped_lock lock(imports_mutex_);
  if (disputed_.add(runs_, dispute) && writing_)
    storage::record_dispute(disk_->key_values().folder(), dispute);
}

bool Snapshot::outdated() const {
  if (!folder_) return false;
  if (storage::dispute_files(*folder_) != dispute_files_) return true;
  return disk_ ? !writing_ && disk_->key_values().outdated() : storage::holds_store(*folder_);
}

}  // namespace firstmove::database
