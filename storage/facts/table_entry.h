// A retrograde table, as the store lists it.
#pragma once

#include <filesystem>
#include <string>

#include "solver/core/fact.h"

namespace firstmove::storage {

struct TableEntry {
  std::filesystem::path store;
  std::string game;
  /// Folded.
  Position root;
  Precision precision = Precision::value;
  /// The run that began the table.
  RunId run = 0;
  /// Whether all its layers have been written. Nothing is answered from it before.
  bool whole = false;

  [[nodiscard]] std::filesystem::path folder() const {
    return store / "tables" / std::to_string(run);
  }
};

}  // namespace firstmove::storage
