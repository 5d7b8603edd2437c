// Adds one store's records to another. database/merge.h first checks that they agree.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "storage/facts/table_entry.h"
#include "storage/runs/lineage.h"

namespace firstmove::storage {

/// A store to merge from, less all that may rest on a run which the target has withdrawn. It may
/// have a writer meanwhile.
class MergeSource {
 public:
  /// `reading` may be Access::salvage. Throws InDispute if any of its proofs are.
  MergeSource(const std::filesystem::path& folder, Access reading, const Runs& target);

  /// These three give what is proven. An empty `game` stands for all.
  using Visitor = std::function<void(std::string_view game, const Fact& fact)>;
  void each_fact(const Visitor& visit, std::string_view game = "") const;
  [[nodiscard]] std::optional<Fact> find(std::string_view game, const Position& position) const;
  [[nodiscard]] std::vector<TableEntry> tables() const;

  [[nodiscard]] const KeyValueStore& key_values() const { return key_values_; }
  /// The runs whose facts are left out.
  [[nodiscard]] const std::set<RunId>& barred() const { return barred_; }

 private:
  KeyValueStore key_values_;
  std::set<RunId> barred_;
  /// The tables that are left out, by the runs that began them.
  std::set<RunId> barred_tables_;
};

struct Merged {
  /// The facts that narrowed what was known, and the others.
  std::uint64_t facts = 0;
  std::uint64_t known = 0;
  /// The facts that may rest on a run which the target has withdrawn.
  std::uint64_t withdrawn = 0;
  std::uint64_t runs = 0;
  std::uint64_t tables = 0;
};

/// No two of their proofs may disagree. Doing so twice changes nothing more.
Merged merge_store(const MergeSource& source, KeyValueStore& target);

}  // namespace firstmove::storage
