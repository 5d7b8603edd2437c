// The moves that Renju forbids to Black. A record with such a move has another winner under our
// freestyle rules, so it must be refused.
#pragma once

#include <string_view>

#include "solver/board/diagram.h"

namespace firstmove::input {

/// What the stone at `place` makes that is forbidden, such as "two fours". Empty if it is allowed.
/// A three counts even where another ban keeps it from becoming a straight four.
std::string_view renju_ban(const Diagram& board, int place);

}  // namespace firstmove::input
