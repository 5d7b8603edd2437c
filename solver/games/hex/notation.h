// How Hex moves are written: a column's letter and a row's number, as in "d4 c5".
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "solver/games/cell_names.h"
#include "solver/games/hex/rules.h"
#include "solver/set_up.h"

namespace firstmove::hex {

inline std::string colour_of(Side side) { return side == kBlack ? "Black" : "White"; }

std::string cell_text(Shape shape, Cell cell);

/// Throws InputError unless the text names a cell of this board.
Cell parse_cell(Shape shape, std::string_view text);

/// Reads cells in either case, run together or separated by spaces or commas, with or without move
/// numbers. The second move may be "swap": White takes over the first stone, flipped about the long
/// diagonal, and Black moves next. After a "pass", the line starts again from a set-up board.
/// Throws InputError, naming the move at fault.
Line parse_line(const Rules& rules, const Game& game, std::string_view text);

/// Implements `Game::arrange`.
std::optional<Board> board_from(const Rules& rules, const Diagram& diagram,
                                std::optional<Mover> mover);

}  // namespace firstmove::hex
