// The move order, which affects only the time of a search.
#pragma once

#include "solver/games/loa/rules.h"

namespace firstmove::loa {

/// The legal moves. First come the moves that bring the mover's pieces together, or that capture in
/// the middle of the opponent's pieces.
MoveList ordered_moves(const Rules& rules, Pieces pieces);

}  // namespace firstmove::loa
