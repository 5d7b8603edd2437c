// A line of play, taken apart into its moves.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/game.h"

namespace firstmove::analysis {

/// The start or the board that was set up, and the line after each move. The last move may be part
/// of a turn.
std::vector<Line> steps_of(const Game& game, const Line& line);

/// The position before the last move, unless there is none or it is no whole legal move.
std::optional<Position> position_before(const Game& game, const Line& longer);

/// The board of a position. It is empty if the game draws none.
inline Diagram board_of(const Game& game, const Position& position) {
  return game.diagram(position).value_or(Diagram{});
}

Line after(const Game& game, const Line& line, Move move);

/// What `longer` adds to `line`, in plain notation and in that of the game's literature.
std::string plain_move(const Line& line, const Line& longer);
std::string literary_move(const Game& game, const Line& line, const Line& longer);

/// The move that `longer` adds to `line`. Nothing if that is only part of a turn, or a swap.
inline std::optional<Move> move_between(const Game& game, const Line& line, const Line& longer) {
  return game.parse_move(line, plain_move(line, longer));
}

/// The `turn` of `numbered` with which a line begins.
inline int first_turn(const Game& game, const Line& start) {
  return game.to_move(start.position) == Side::first ? 0 : 1;
}

/// "3. E1" for the first player's third move, and "3... c1" for the second's if it `leads` a row.
/// `turn` counts both sides' moves from 0.
std::string numbered(int turn, const std::string& move, bool leads);

}  // namespace firstmove::analysis
