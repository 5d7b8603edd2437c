// Works out from an SGF record's properties which game it is of, and which program wrote it.
#pragma once

#include <string_view>

#include "input/records/replay.h"
#include "input/records/sgf_syntax.h"

namespace firstmove::input {

/// A record's game, and the conventions of its writer.
struct SgfDialect {
  const RecordedGame& game;
  /// Whether a point of two letters counts its row from the top, as in Go.
  bool rows_from_top = false;
  /// Whether the first player's moves are marked W, as in Little Golem's Hex.
  bool white_first = false;
  /// Whether "swap" flips the stone, where no later move shows it. If not, players change seats.
  bool swap_flips = true;
  /// Whether the game's own first pieces are left off the board.
  bool starts_empty = false;
};

/// Throws InputError if we do not know the game or its rules.
SgfDialect dialect_of(const SgfGame& sgf, Games& games);

/// The first value of a property anywhere in the main line. Empty if there is none.
std::string_view value_of(const SgfGame& sgf, std::string_view name);

inline bool is_move(const SgfProperty& property) {
  return property.name.size() == 1 && is_among("BW", property.name[0]);
}

}  // namespace firstmove::input
