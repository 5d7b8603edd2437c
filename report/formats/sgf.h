// Writes the nodes of an SGF file, in the dialect that each game's usual programs read.
#pragma once

#include <string>
#include <string_view>

#include "solver/game.h"

namespace firstmove::report {

/// Such as "C[text]". Whatever the text is, it stays one value.
std::string sgf_property(std::string_view name, std::string_view text);

/// A record's result, in whatever words, as one of the standard's values of RE. It is "?" if the
/// words are not understood.
std::string sgf_result(std::string_view words);

/// The opening bracket and the root node, with the stones of `start` if it is not the game's. The
/// game's comment, GC, warns of `imported` facts, and has the words of a `result` that RE cannot.
std::string sgf_root(const Game& game, const Position& start, bool imported,
                     std::string_view result = "");

/// The nodes of the move from one position to the next.
std::string sgf_move(const Game& game, const Position& from, const Position& to);

}  // namespace firstmove::report
