// The contradictions that have been found in a store.
//
// Each is a small file, and not a key, so that whoever finds one can record it without the writer's
// lock: a query, the server, or a search beside a long run.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "solver/core/error.h"
#include "storage/runs/lineage.h"

namespace firstmove::storage {

struct Dispute {
  std::string game;
  /// A sentence for the user.
  std::string reason;
  /// The runs whose facts disagree. Withdrawing any of them ends a dispute among proofs.
  std::set<RunId> runs;

  /// Whether an import is in dispute, and no proof. The game is then still answered for.
  bool about_imports = false;
  /// For an import: the last run that may have trusted it, and its folded position.
  RunId last_run = 0;
  Position position{};
  /// Whether all the imports of `runs` are in dispute, as the cause is not known more exactly.
  bool whole_runs = false;
};

/// A contradiction that the store has on record.
class InDispute : public Contradiction {
 public:
  using Contradiction::Contradiction;
};

/// Doing so twice leaves one record. Throws InputError or SystemError if it cannot write.
void record_dispute(const std::filesystem::path& folder, const Dispute& dispute);

/// The disputes of a game, or of all games if `game` is empty. A dispute among proofs is left out
/// once any of its runs is withdrawn.
std::vector<Dispute> list_disputes(const KeyValueStore& key_values, std::string_view game);

/// Throws InDispute if proofs of the game, or of any if it is empty, are in dispute.
void check_no_dispute(const KeyValueStore& key_values, std::string_view game);

/// The names of the files, which change when a dispute is recorded.
std::set<std::filesystem::path> dispute_files(const std::filesystem::path& folder);

/// The imported facts that answer nothing: those in dispute, and all that a run which trusted them
/// has found.
class DisputedImports {
 public:
  DisputedImports() = default;
  DisputedImports(const KeyValueStore& key_values, std::string_view game);

  /// Returns whether it may hide more than before. A dispute that it has already changes nothing.
  bool add(const Runs& runs, const Dispute& dispute);
  [[nodiscard]] bool contains(const Fact& imported) const;

 private:
  /// The runs whose facts are all hidden.
  std::set<RunId> runs_;
  std::vector<Dispute> disputes_;
};

}  // namespace firstmove::storage
