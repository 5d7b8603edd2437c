// Estimates the size of a tablebase before it is made.
#pragma once

#include "solver/retrograde/layout.h"

namespace firstmove::retrograde {

/// The number of unfinished positions that the root leads to, from a seeded sample of slots. It
/// errs on the high side, by about a tenth in a large tablebase and by more in a small one.
double estimate_open_positions(const Layout& layout);

}  // namespace firstmove::retrograde
