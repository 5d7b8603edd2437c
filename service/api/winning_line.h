// The stones that ended a game, for a client to mark.
#pragma once

#include "solver/board/placement.h"

namespace firstmove::service {

/// Every complete line, or a chain with no stone to spare. Empty if no side has met its goal.
Places winning_line(const Placement& rules, const Diagram& board);

}  // namespace firstmove::service
