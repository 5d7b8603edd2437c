// Set-up boards: a position without a move order, written as one word: "board:7/7/7/7/3o3/3x3:x".
// The rows go from the top, x is the first player and o the second, and a number counts empty
// places. The last letter is the side to move. If a turn has begun, the number of stones left in
// the turn follows.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "solver/game.h"

namespace firstmove {

std::string set_up_word(const Diagram& board, Mover mover);

/// The set-up word that `moves` begin with. Empty if there is none.
std::string_view set_up_in(std::string_view moves);

/// A line of moves, split into its starting position and the text of the moves after it.
struct Opening {
  /// `line.moves` is the set-up word in its plainest form, or empty at the game's start.
  Line line;
  std::string_view rest;
};

/// Throws InputError.
Opening opening_of(const Game& game, std::string_view moves);

/// The game's board with nothing on it. Throws InputError if the game has no board.
Diagram empty_board(const Game& game);

/// The line that begins with this board. Returns nothing if the mover is not given and does not
/// follow from the stones. Throws InputError.
std::optional<Line> set_up(const Game& game, const Diagram& board, std::optional<Mover> mover);

}  // namespace firstmove
