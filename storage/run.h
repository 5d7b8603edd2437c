// The record of one command that wrote to the store. Each bound of a fact names one.
#pragma once

#include <cstdint>
#include <string>

namespace firstmove::storage {

struct Run {
  std::string build;
  std::string command;
  std::string host;
  std::int64_t started_unix_seconds = 0;

  /// In UTC, as 2026-01-31T09:00:00Z.
  [[nodiscard]] std::string started() const;

  friend bool operator==(const Run&, const Run&) = default;
};

/// A run that starts here and now.
Run start_run(std::string build, std::string command);

std::string host_name();

}  // namespace firstmove::storage
