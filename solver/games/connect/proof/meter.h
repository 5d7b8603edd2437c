// Counts one thread's nodes, and says when its search must end.
#pragma once

#include "solver/solver.h"

namespace firstmove::connect {

/// Roughly, on one thread.
inline constexpr Work kProverNodesPerSecond = Work{1} << 19U;

struct Meter {
  Work nodes = 0;
  Work limit = kUnlimitedWork;
  StopToken stop{};

  [[nodiscard]] bool spent() const { return nodes >= limit || stop.requested(); }
};

}  // namespace firstmove::connect
