// Writes the score of a match.
#pragma once

#include <string>

#include "analysis/match.h"
#include "report/formats/format.h"
#include "solver/game.h"

namespace firstmove::report {

std::string write_match(const Game& game, const analysis::Match& match, Format format);

}  // namespace firstmove::report
