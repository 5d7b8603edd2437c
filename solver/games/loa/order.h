// Which moves to try first. It changes no result.
#pragma once

#include "solver/games/loa/rules.h"

namespace firstmove::loa {

/// The legal moves. Those come first that draw the mover's pieces together, or that capture in the
/// middle of the other side's.
MoveList ordered_moves(const Rules& rules, Pieces pieces);

}  // namespace firstmove::loa
