// Follows a plan through a real game, so that one stored witness answers for every position that
// its zones cover. It replays, and never searches.
#pragma once

#include <optional>
#include <span>

#include "solver/games/connect/proof/winning_strategy.h"
#include "solver/games/connect/rules.h"

namespace firstmove::connect {

/// The whole turn that a plan makes, with the attacker to move.
Stones turn_of(const Rules& rules, const State& state, const WinningStrategy& plan);

/// What a witness of `from` proves after these stones have followed: that the attacker wins, and
/// with which turn if it is to move. There is nothing if the attacker has left the plan, or a reply
/// is one that the witness does not cover.
std::optional<Fact> follow(const Rules& rules, const State& from, const Witness& witness,
                           std::span<const Cell> stones);

}  // namespace firstmove::connect
