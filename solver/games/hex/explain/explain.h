// Why a Hex position is won: the winner's connection, its carrier, and a pairing if there is one.
#pragma once

#include "solver/explainer.h"
#include "solver/games/hex/rules.h"
#include "solver/games/hex/search.h"

namespace firstmove::hex {

/// Explains a fact, which must say who wins. `after` is the fact after the winning move, or else
/// the same fact. After a stop the explanation is still true, but may be less minimal.
Explanation explain(const Rules& rules, const Search& search, const Fact& fact, const Fact& after,
                    StopToken stop);

}  // namespace firstmove::hex
