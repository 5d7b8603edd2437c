// The verdict that stored facts give with no search, and how each part of it is known. `query`, the
// server and the library all answer through this.
#pragma once

#include "analysis/verdict.h"
#include "solver/knowledge.h"

namespace firstmove::analysis {

struct LookUp {
  /// It looks at a position's children until the position is known this well.
  Precision precision = Precision::exact;
  /// Whether the result of each move is wanted too.
  bool results = true;
  /// Saves time, for the server. It does not look below more than 64 moves, nor below a move only
  /// to find a more trusted basis for that move.
  bool quick = false;
};

struct Known {
  /// Marked as imported if imports have added anything to it.
  Verdict verdict;
  /// Whether imports were left out, as they contradict each other or the proofs.
  bool imports_disagree = false;
};

/// Throws Contradiction if proofs disagree.
Known known_verdict(const Game& game, const Knowledge& knowledge, const Line& line, LookUp look_up);

}  // namespace firstmove::analysis
