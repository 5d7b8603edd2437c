// Searcher::split for the positions that only the prover can answer. The branches are whole turns:
// the attacks that the prover would try, or the strongest replies that no zone covers.
#pragma once

#include "solver/games/connect/proof/prover.h"
#include "solver/games/connect/rules.h"

namespace firstmove::connect {

/// The prover must have learnt the strategies of the review's facts. The result has no work.
SearchResult split_for_prover(const Rules& rules, Prover& prover, const State& state, Side attacker,
                              const Review& review);

/// The proof numbers of a position that the prover has spent this much work on. A win that has not
/// been found is expected to take about as long again.
ProofNumbers numbers_after(Work work, bool mover_attacks);

inline void answer_with(Fact fact, SearchResult& result) {
  result.bounds = fact.bounds;
  result.move = fact.move;
  result.witness = std::move(fact.witness);
}

}  // namespace firstmove::connect
