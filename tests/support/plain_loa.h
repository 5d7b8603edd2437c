// Lines of Action, square by square. It shares only the numbering of squares with the real one.
#pragma once

#include <optional>
#include <vector>

#include "solver/board/material.h"

namespace firstmove::testing {

struct PlainLoa {
  int size;
  bool both_to_mover;

  /// For the side to move.
  [[nodiscard]] std::optional<int> outcome(Pieces pieces) const;
  /// With the other side to move.
  [[nodiscard]] std::vector<Pieces> children(Pieces pieces) const;
};

}  // namespace firstmove::testing
