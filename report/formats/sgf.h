// Writes the nodes of an SGF file, as the programs of a game's players read them.
#pragma once

#include <string>
#include <string_view>

#include "solver/game.h"

namespace firstmove::report {

/// Such as "C[text]". Whatever the text is, it stays one value.
std::string sgf_property(std::string_view name, std::string_view text);

/// The opening bracket and the root node, with the stones of `start` if it is not the game's.
std::string sgf_root(const Game& game, const Position& start);

/// The nodes of the move from one position to the next.
std::string sgf_move(const Game& game, const Position& from, const Position& to);

}  // namespace firstmove::report
