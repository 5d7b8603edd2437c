// The saved state of one of the coordinator's open questions. It proves nothing, but lets a later
// run take up the same tree.
#pragma once

#include <cstddef>

#include "solver/core/fact.h"

namespace firstmove::storage {

struct Checkpoint {
  Question question;
  /// Its proof and disproof numbers are `work * lean` and `work / lean`, until it is split.
  Work work = 0;
  double lean = 1;
  /// How many of its moves have become questions of their own.
  std::size_t yielded = 0;

  /// Such a one takes the stored one away.
  [[nodiscard]] bool blank() const { return work == 0 && yielded == 0; }

  friend bool operator==(const Checkpoint&, const Checkpoint&) = default;
};

}  // namespace firstmove::storage
