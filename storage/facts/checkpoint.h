// The saved state of one of the coordinator's open questions. It proves nothing, but lets a later
// run take up the same tree.
#pragma once

#include <cstddef>
#include <cstdint>

#include "solver/core/fact.h"

namespace firstmove::storage {

struct Checkpoint {
  Question question;
  Work work = 0;
  /// The square root of the cost of a yes over the cost of a no, as its searches saw them.
  double lean = 1;
  /// How many of its moves are questions of their own. It is zero until the question is split.
  std::size_t yielded = 0;
  /// The folded position after the first of those moves, and the work for which that was chosen.
  Position bet{};
  Work stake = 0;
  /// The leaves that have been answered below it, and the bets that have failed there.
  std::uint64_t leaves_proven = 0;
  std::uint64_t failed_bets = 0;

  /// Such a one takes the stored one away.
  [[nodiscard]] bool blank() const { return work == 0 && yielded == 0; }

  friend bool operator==(const Checkpoint&, const Checkpoint&) = default;
};

}  // namespace firstmove::storage
