// One game's facts in the store on disk.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "storage/database.h"
#include "storage/fact_store.h"
#include "storage/run.h"

namespace firstmove::storage {

/// Opening it throws Contradiction if two of the game's facts have ever disagreed.
class DiskStore final : public FactStore {
 public:
  /// Opens a store to read it.
  DiskStore(const std::filesystem::path& folder, std::string game);
  /// Opens or makes a store to write to it. The run is recorded with its first new fact.
  DiskStore(const std::filesystem::path& folder, std::string game, Run run);

  [[nodiscard]] std::optional<Fact> find(const Position& position) const override;
  [[nodiscard]] Work lead(const Position& position) const override;
  [[nodiscard]] bool empty() const override { return empty_; }
  /// A new bound is put down to this run. Of two facts that contradict each other, both are kept.
  void keep(const Fact& fact) override;
  void keep(const Lead& lead) override;
  void commit() override { database_.commit(); }

  [[nodiscard]] std::optional<Run> find_run(RunId run) const;

 private:
  DiskStore(const std::filesystem::path& folder, std::string game, Access access);
  void record_run();

  Database database_;
  std::string game_;
  bool empty_ = true;
  /// Until it is recorded.
  std::optional<Run> run_;
  RunId run_id_ = 0;
};

}  // namespace firstmove::storage
