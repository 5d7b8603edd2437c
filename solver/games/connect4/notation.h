// Reads and writes Connect Four moves: digits, numbers, letters and Allen's cells.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/game.h"
#include "solver/games/connect4/rules.h"
#include "solver/set_up.h"

namespace firstmove::connect4 {

/// Throws InputError, naming the move at fault.
Line parse_line(const Rules& rules, const Game& game, std::string_view text, Notation notation);

/// Adds a move to plain notation: "4453", or "4 4 10 3" above nine columns.
void append_column(Shape shape, std::string& moves, int column);

/// The column of each move in plain notation.
std::vector<int> columns_of(Shape shape, std::string_view moves);

/// Turns plain notation into Allen's: "D1 d2 E1 c1".
std::string allen_notation(const Rules& rules, const Opening& opening);

/// Moves that lead to an unfinished board, or a set-up word if no such moves are found.
std::string moves_to(const Rules& rules, const Board& board);

std::string board_text(const Rules& rules, const Board& board);

Diagram diagram_of(const Rules& rules, const Board& board);

/// The reverse of `diagram_of`. Implements `Game::arrange`.
std::optional<Board> board_from(const Rules& rules, const Diagram& diagram,
                                std::optional<Mover> mover);

}  // namespace firstmove::connect4
