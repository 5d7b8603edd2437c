// Gives the lines of a joseki tree their author's names, and numbers the other lines.
#pragma once

#include "analysis/joseki.h"

namespace firstmove::analysis {

/// Sets each node's `name` and `number`. The nodes must have their `first_line`.
void name_lines(const Game& game, const JosekiOptions& options, Joseki& tree);

}  // namespace firstmove::analysis
