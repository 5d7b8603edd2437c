// Turns a verdict into the plain form that the library gives its users.
#pragma once

#include "analysis/verdict.h"
#include "library/firstmove.h"

namespace firstmove {

Analysis analysis_of(const Game& game, const analysis::Verdict& verdict);

}  // namespace firstmove
