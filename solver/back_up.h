// One step of minimax over facts: from a position's children to the position.
#pragma once

#include <span>

#include "solver/game.h"

namespace firstmove {

/// What the rules alone say of a position.
Fact bare_fact(const Game& game, Position position);

/// A fact's bounds and runs, seen from the other side of a move.
Fact across(Turn turn, const Fact& fact);

/// What follows for `position` from `children`: one fact for each of its legal moves, in order.
Fact back_up(const Game& game, const Position& position, std::span<const Fact> children);

/// Whether a winning move is sure to bring the win nearer. Where positions repeat, such moves could
/// make a circle, so that holds only of a capture or the end of the game.
bool leads_on(const Game& game, const Position& parent, const Position& child);

}  // namespace firstmove
