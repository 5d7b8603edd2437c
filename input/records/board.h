// Reads a position from a board, as people draw one and as programs print one.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "solver/game.h"

namespace firstmove::input {

inline constexpr std::size_t kLargestBoard = std::size_t{1} << 16U;

/// Reads any layout that docs/records.md lists from UTF-8 text. Returns nothing if `to_move` is not
/// given and does not follow from the board. Throws InputError.
std::optional<Line> board_in(const Game& game, std::string_view text, std::optional<Side> to_move);

/// The same for the bytes of a file, which it decodes first.
std::optional<Line> read_board(const Game& game, std::string_view bytes,
                               std::optional<Side> to_move);

/// The line that begins with the last board of `line`, with this side to move. It is `line` itself
/// if that side is to move there. Throws InputError.
Line with_side_to_move(const Game& game, const Line& line, Side side);

/// Whether these cells are meant as a row of the UCI Connect Four data set: there are about 42, and
/// nearly all are x, o or b.
bool is_uci_row(std::span<const std::string_view> cells);

/// Reads 42 cells of x, o or b, column by column from the left and each column from the bottom. A
/// last cell "win", "loss" or "draw" is passed over. Throws InputError.
Line read_uci_row(const Game& game, std::span<const std::string_view> cells);

/// Turns a FEN of Lines of Action into a set-up word (solver/set_up.h). Throws InputError.
std::string set_up_of_fen(std::string_view fen);

}  // namespace firstmove::input
