// The lines of a finished joseki tree.
#pragma once

#include "analysis/joseki.h"

namespace firstmove::analysis {

/// Numbers the lines in the order in which the chart shows them.
void number_lines(Joseki& tree);

/// The lines must have their numbers.
ForcedLine most_forced_line(const Game& game, const Joseki& tree);

}  // namespace firstmove::analysis
