// Grows a joseki tree from a position that is not proven, along the moves that forecasts favour.
#pragma once

#include "analysis/joseki.h"

namespace firstmove::analysis {

/// The tree must have only its root. It stays so if `options.forecast` gives no forecast. A line
/// ends where it reaches a proven position.
void grow_by_forecasts(const Game& game, Oracle& oracle, const JosekiOptions& options,
                       Joseki& tree);

}  // namespace firstmove::analysis
