// The top of the proof that a run expects, as people see it: one move, the bet, where the side that
// should succeed is to move, and every reply of the other side. All of it but `proven` is a guess.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "solver/core/fact.h"

namespace firstmove::storage {

struct Outline {
  enum class State : std::uint8_t {
    /// A leaf, or a part whose own parts are too small to list.
    open,
    split,
    proven,
    /// A bet that was refuted.
    failed
  };

  struct Part {
    /// The index of an earlier part. A root has its own.
    std::uint32_t parent = 0;
    /// All the moves that lead to it, in plain notation.
    std::string moves;
    State state = State::open;
    /// Whether the last move is its side's bet, and not one of the replies that must all be
    /// refuted.
    bool bet = false;
    /// Whether a worker is there now.
    bool searching = false;
    /// Its share of the work that is left.
    float share = 0;
    Work spent = 0;

    friend bool operator==(const Part&, const Part&) = default;
  };

  /// The largest parts. Each comes after its parent.
  std::vector<Part> parts{};
  /// The result that it is expected to prove, as `winner` names it. Empty for several positions.
  std::string bet{};
  /// Of the whole outline.
  std::uint64_t leaves = 0;
  std::uint64_t leaves_proven = 0;
  std::uint64_t failed_bets = 0;

  friend bool operator==(const Outline&, const Outline&) = default;
};

}  // namespace firstmove::storage
