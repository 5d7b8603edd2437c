// The names, moves and boards of Lines of Action as people write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "solver/games/loa/rules.h"
#include "solver/set_up.h"

namespace firstmove::loa {

/// Reads what follows "loa", as in ":5:both=mover". Throws InputError.
Variant parse_variant(std::string_view parameters);
std::string name_of(Variant variant);

/// "d1-b3" or "pass".
std::string text_of(Move move);
/// Also reads "D1xB3", "d1:b3" and "d1b3", and skips move numbers and marks. Throws InputError.
Line parse_line(const Rules& rules, const Opening& opening);

int place_of(Variant variant, int square);
Diagram diagram_of(const Rules& rules, const Position& position);
/// Implements `Game::arrange`.
std::optional<Position> position_from(const Rules& rules, const Diagram& board,
                                      std::optional<Mover> mover);

}  // namespace firstmove::loa
