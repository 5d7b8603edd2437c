// Why a Hex position is won: the winner's connection, its carrier, and a pairing if there is one.
#pragma once

#include "solver/explainer.h"
#include "solver/games/hex/rules.h"
#include "solver/games/hex/search.h"

namespace firstmove::hex {

/// Why the fact, which must say who wins, is so. `after` is the fact after its winning move, or
/// else the same one. An interrupt only makes the reason less tidy.
Explanation explain(const Rules& rules, const Search& search, const Fact& fact, const Fact& after,
                    StopToken stop);

}  // namespace firstmove::hex
