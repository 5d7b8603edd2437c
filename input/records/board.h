// Reads a board as people draw one.
#pragma once

#include <optional>
#include <string_view>

#include "solver/game.h"

namespace firstmove::input {

/// The rows go from the top, on lines of their own or parted by slashes. The first player is X, B
/// or R, the second O, W or Y, and an empty place . - _ or +. Labels and frames are skipped.
/// Nothing, if `to_move` is not given and does not follow from the stones. Throws InputError.
std::optional<Line> read_board(const Game& game, std::string_view bytes,
                               std::optional<Side> to_move);

}  // namespace firstmove::input
