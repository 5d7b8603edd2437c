// Plays a position out to the end of the game, with moves that keep its result.
#pragma once

#include <optional>
#include <vector>

#include "analysis/verdict.h"

namespace firstmove::analysis {

/// Nothing, if the oracle stops before the end. With Precision::exact every move keeps the score,
/// and otherwise the loser plays stubborn moves. The line is empty if play need never end.
std::optional<std::vector<Move>> play_out(const Game& game, Oracle& oracle, Verdict now,
                                          Precision precision, MoveChoice choice);

}  // namespace firstmove::analysis
