// Why a Connect Four position is won or drawn: a set of Allis's rules, here or further down the
// main line, and Allen's threats beside it.
#pragma once

#include "solver/game.h"
#include "solver/games/connect4/allis/rule_set.h"

namespace firstmove::connect4::allis {

/// As Explainer::explain. `game` is Connect Four on this shape, and `budget` is for each search for
/// a set.
Explanation explain(const Game& game, Shape shape, const Fact& fact, const Ask& ask, StopToken stop,
                    Work budget = kUsualBudget);

}  // namespace firstmove::connect4::allis
