// A count of what a store holds.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "solver/core/fact.h"
#include "storage/facts/table_entry.h"
#include "storage/runs/run.h"

namespace firstmove::storage {

struct GameStatistics {
  std::uint64_t facts = 0;
  /// The facts that say who wins, and those of them that give the exact score.
  std::uint64_t valued = 0;
  std::uint64_t exact = 0;
  /// The facts that a checked certificate has borne out.
  std::uint64_t certified = 0;
  /// These are not among the facts.
  std::uint64_t imported = 0;
  std::uint64_t leads = 0;
  std::uint64_t contradictions = 0;
};

struct RunStatistics {
  Run run;
  /// The facts that owe a bound to this run.
  std::uint64_t facts = 0;
};

struct Statistics {
  std::uintmax_t bytes = 0;
  std::map<std::string, GameStatistics> games;
  std::map<RunId, RunStatistics> runs;
  std::vector<TableEntry> tables;
};

/// The size of all files in a folder, or zero if there is no such folder.
std::uintmax_t bytes_in(const std::filesystem::path& folder);

/// Reads the whole store, and writes nothing.
Statistics gather_statistics(const std::filesystem::path& folder);

}  // namespace firstmove::storage
