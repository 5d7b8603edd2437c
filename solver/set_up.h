// A position that has no move order, as one word: "board:7/7/7/7/3o3/3x3:x". The rows go from the
// top, x is the first player and o the second, and a number counts empty places. The last letter is
// the side to move. A number after it is the stones that are left of a turn that has begun.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "solver/game.h"

namespace firstmove {

std::string set_up_word(const Diagram& board, Mover mover);

/// The word with which `moves` begin, or nothing.
std::string_view set_up_in(std::string_view moves);

/// Where some moves begin, and those that follow.
struct Opening {
  /// Its `moves` are the word in its plainest form, or empty at the game's start.
  Line line;
  std::string_view rest;
};

/// Throws InputError.
Opening opening_of(const Game& game, std::string_view moves);

/// The game's board with nothing on it. Throws InputError if it has none.
Diagram empty_board(const Game& game);

/// The line that begins with this board. Nothing, if the mover is not given and does not follow
/// from the stones. Throws InputError.
std::optional<Line> set_up(const Game& game, const Diagram& board, std::optional<Mover> mover);

}  // namespace firstmove
