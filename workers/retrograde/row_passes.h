// A rank's share of the tablebase of a game whose pieces move: every position with the root's
// pieces or fewer.
//
// A layer is solved together with its turned twin, since each one's moves lead to the other. Pass n
// finds the positions that end in n plies, and what no pass decides is drawn. The rows of both are
// dealt to the ranks in turn. A rank makes the passes over its own rows, and sends each slot that
// it decides to the owner of that slot's row.
#pragma once

#include <cstddef>

#include "workers/retrograde/archive.h"

namespace firstmove::workers {

/// Returns the most bytes that this rank's rows have taken. Throws Cancelled, Contradiction and
/// SystemError.
std::size_t pass_over_rows(Team& team, Archive& archive);

}  // namespace firstmove::workers
