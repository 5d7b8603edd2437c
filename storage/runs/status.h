// How a run is getting on, as it last told the store.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solver/core/fact.h"
#include "storage/runs/outline.h"

namespace firstmove::storage {

struct Range {
  double least = 0;
  double most = 0;

  /// The middle, on a scale of ratios. A range from zero counts as one from a tenth of its end.
  [[nodiscard]] double likely() const { return std::sqrt((least > 0 ? least : most / 10) * most); }

  friend bool operator==(const Range&, const Range&) = default;
};

/// The part of a run's work that was training, from 0 to 1.
inline double training_share(Work training, Work nodes) {
  return training == 0 ? 0 : static_cast<double>(training) / static_cast<double>(training + nodes);
}

struct Status {
  enum class State : std::uint8_t { running, done, stopped };

  struct Worker {
    std::string host;
    /// Zero while it is lost.
    int threads = 0;
    /// The share of its threads' time that it has lately used.
    double load = 0;
    Work nodes = 0;

    friend bool operator==(const Worker&, const Worker&) = default;
  };

  /// What was asked, in words that are the same for every restart.
  std::string task;
  State state = State::running;
  std::int64_t updated_unix_seconds = 0;
  double seconds = 0;
  double core_seconds = 0;
  /// Positions, or in a retrograde analysis the shards of a layer.
  std::uint64_t asked = 0;
  std::uint64_t answered = 0;
  /// Which layer that is.
  std::string stage{};
  Work nodes = 0;
  /// Over the last half minute.
  double nodes_per_second = 0;
  std::uint64_t facts = 0;
  std::uint64_t rechecked = 0;
  std::optional<Range> nodes_left{};
  std::vector<Worker> workers{};
  /// The work that has gone into training a guide, and whether a round of that is going on.
  Work training = 0;
  bool in_training = false;
  /// It has no parts unless a question has been split.
  Outline outline{};

  friend bool operator==(const Status&, const Status&) = default;
};

}  // namespace firstmove::storage
