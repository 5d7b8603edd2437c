// The record of one command that wrote to the store. Each bound of a fact names one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solver/core/fact.h"

namespace firstmove::storage {

struct Run {
  /// What a run's facts rest on.
  enum class Kind : std::uint8_t {
    /// Its own searches, and the proofs of earlier runs.
    proof = 1,
    /// Imported facts as well.
    trust,
    /// The file that it imports, and nothing else.
    import,
  };

  std::string build;
  std::string command;
  std::string host;
  std::int64_t started_unix_seconds = 0;
  /// Random, to tell it from a like one in another store.
  std::uint64_t nonce = 0;
  /// Empty if it may be of any.
  std::string game{};
  /// If it worked on a retrograde table, the run that began that.
  RunId table = 0;
  /// Set only for a run that was merged in. Any other run could see all runs with lower numbers.
  std::optional<std::vector<RunId>> parents{};
  bool withdrawn = false;
  /// The game's definition, where its name does not give it.
  std::string rules{};
  Kind kind = Kind::proof;
  /// The model of the host's processor, if it is known.
  std::string processor{};

  /// Names the run in the same way in every store that has it.
  [[nodiscard]] std::string identity() const;

  /// In UTC, as 2026-01-31T09:00:00Z.
  [[nodiscard]] std::string started() const;

  friend bool operator==(const Run&, const Run&) = default;
};

/// A run that starts here and now.
Run start_run(std::string build, std::string command, std::string rules = "");

std::string host_name();

}  // namespace firstmove::storage
