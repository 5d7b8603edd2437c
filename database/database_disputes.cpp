// How a Database decides what a contradiction puts in dispute.
#include <fmt/core.h>

#include <algorithm>

#include "database/database.h"
#include "database/lookup.h"

namespace firstmove::database {
namespace {

using storage::Dispute;
using storage::Record;
using storage::Run;

/// Adds the runs of the game that are still kept, and that pass a test.
void add_runs(Dispute& dispute, const storage::Runs& runs, const auto& wanted) {
  for (const auto& [id, run] : runs) {
    if (!run.withdrawn && run.game == dispute.game && wanted(run)) dispute.runs.insert(id);
  }
}

/// If the import at the dispute's position is one of the two sides, only that is blamed. Otherwise
/// any import may be the cause.
void blame_imports(Dispute& dispute, const storage::DiskStore& disk, const storage::Runs& runs) {
  const auto is_named_import = [&](RunId id) {
    return dispute.runs.contains(id) && runs.contains(id) && runs.at(id).kind == Run::Kind::import;
  };
  const std::optional<Fact> import = disk.find(Record::imported, dispute.position);
  dispute.about_imports = true;
  dispute.last_run = runs.empty() ? 0 : runs.rbegin()->first;
  dispute.whole_runs =
      !import || !(is_named_import(import->lo_run) || is_named_import(import->hi_run));
  if (dispute.whole_runs)
    add_runs(dispute, runs, [](const Run& run) { return run.kind != Run::Kind::proof; });
}

}  // namespace

std::string Database::record(const Contradiction& contradiction) {
  storage::DiskStore* const disk = snapshot_->disk();
  if (disk == nullptr) return contradiction.what();
  Dispute dispute{game_.name(), contradiction.what(), {}};
  bool both_stored = false;
  if (const auto* const evidence = dynamic_cast<const Disagreement*>(&contradiction)) {
    const auto [one, other] = evidence->runs();
    both_stored = one != 0 && other != 0;
    dispute.runs = {one, other};
    if (!evidence->position().bytes.empty())
      dispute.position = game_.fold(evidence->position()).position;
    for (const Record kind : {Record::fact, Record::imported}) {
      const std::optional<Fact> stored = disk->find(kind, dispute.position);
      if (stored && one == 0 && other == 0) dispute.runs.insert({stored->lo_run, stored->hi_run});
    }
    // This run's own search may be the side that is wrong.
    if (writing() && (one == 0) != (other == 0)) dispute.runs.insert(disk->run_id());
    dispute.runs.erase(0);
  }

  const storage::Runs runs = storage::list_runs(disk->key_values());
  const auto proves = [&](RunId id) {
    return !runs.contains(id) || runs.at(id).kind == Run::Kind::proof;
  };
  // An import never outranks a proof, so it cannot put one in dispute.
  const bool among_proofs = both_stored && std::ranges::all_of(dispute.runs, proves);
  if (imports_ == Imports::trusted && snapshot_->has_used_imports() && !among_proofs) {
    blame_imports(dispute, *disk, runs);
  } else {
    std::erase_if(dispute.runs, std::not_fn(proves));
    // With no evidence, any proof of the game may have led to it.
    if (dispute.runs.empty())
      add_runs(dispute, runs, [](const Run& run) { return run.kind == Run::Kind::proof; });
  }
  if (dispute.runs.empty()) return contradiction.what();

  const std::string folder = disk->key_values().folder();
  try {
    storage::record_dispute(folder, dispute);
  } catch (const std::runtime_error& error) {
    return fmt::format("{}; this could not be recorded, so do not trust the store: {}",
                       contradiction.what(), error.what());
  }
  if (!dispute.about_imports) {
    return fmt::format(
        "{}; the store '{}' now answers for this game no more (see `firstmove db check`)",
        contradiction.what(), folder);
  }
  return fmt::format("{}; in '{}', {} nothing from now on", contradiction.what(), folder,
                     dispute.whole_runs ? "this game's imports answer" : "that import answers");
}

void Database::check_imports_along(std::span<const Line> steps) const {
  if (!has_imports() || snapshot_->empty()) return;
  for (std::size_t at = 0; at < steps.size(); ++at) {
    const Position& position = steps[at].position;
    if (game_.finished(position)) continue;
    // The look-up itself holds it against the positions after it.
    const std::optional<Fact> import = snapshot_->imported(game_.fold(position).position);
    if (!import || at == 0) continue;
    const Position& parent = steps[at - 1].position;
    const auto leads_here = [&](Move move) { return game_.play(parent, move) == position; };
    const Interval at_most{.hi = database::look_up(game_, *snapshot_, parent).bounds.hi};
    const Interval allowed = across(turn_between(game_, parent, position), at_most);
    // A swap is no move, and shows nothing.
    if (!intersect(allowed, import->bounds).empty() ||
        std::ranges::none_of(game_.legal_moves(parent), leads_here))
      continue;
    snapshot_->dispute_import(
        {.game = game_.name(),
         .reason = "a proof of the position before has overruled an import",
         .runs = {import->bounds.lo > allowed.hi ? import->lo_run : import->hi_run},
         .position = import->position});
  }
}

}  // namespace firstmove::database
