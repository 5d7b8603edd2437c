// How an engine shares out a question: it names the moves that it would search, in its own order.
// A split proves nothing. The engine answers the question later, from the facts of those moves.
#pragma once

#include <optional>
#include <vector>

#include "solver/core/fact.h"

namespace firstmove {

/// Guesses at the cost of answering yes (proof) and no (disproof).
struct ProofNumbers {
  double proof = 1;
  double disproof = 1;
};

/// An open move, with guesses for the side that makes it.
struct Branch {
  /// It may be only the first part of a turn.
  Move move{};
  ProofNumbers numbers{};
  /// The chance that the move answers the question with yes, if there is a guide.
  std::optional<double> chance{};
  /// In a best-first split, the move counts as this many times harder to prove than it is.
  double handicap = 1;
};

struct Split {
  /// The engine's choice comes first.
  std::vector<Branch> branches{};
  /// Whether the engine turns to the branch that looks cheapest to prove, as their numbers change.
  /// Otherwise it takes them in order.
  bool best_first = false;
  /// Whether the refutation of one branch may rule out others.
  bool strikes = false;
};

/// What has become of a question since it was last split.
struct Review {
  /// The facts of the branches that are answered. They are not folded.
  std::vector<Fact> answered{};
  /// The branch that came first.
  std::optional<Move> bet{};
  /// The work that depends on the order of the branches. A guide looks further ahead for more.
  Work stake = 0;
};

}  // namespace firstmove
