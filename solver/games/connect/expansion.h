// Lists the turns that are worth trying, best first. Replies that a zone covers are never yielded.
#pragma once

#include <cstddef>

#include "solver/game_search.h"
#include "solver/games/connect/rules.h"

namespace firstmove::connect {

/// A turn that resists, chosen without search: it wins at once, or blocks what it can.
Stones stubborn_turn(const Rules& rules, const State& state);

/// As GameSearch::expand. The answer does not depend on the threshold.
Expansion expand(const Rules& rules, const State& state, std::size_t count);

}  // namespace firstmove::connect
