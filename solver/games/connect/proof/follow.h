// Follows a winning strategy through a real game, so that one stored witness answers for every
// position that its zones cover. This replays moves, and never searches.
#pragma once

#include <optional>
#include <span>

#include "solver/games/connect/proof/winning_strategy.h"
#include "solver/games/connect/rules.h"

namespace firstmove::connect {

/// The whole turn that a strategy makes, with the attacker to move.
Stones turn_of(const Rules& rules, const State& state, const WinningStrategy& strategy);

/// The fact that a witness proves. Its strategy must have been replayed in this position.
Fact fact_of(const Rules& rules, const State& state, const Witness& witness, Work work = 0);

/// What a witness for the position `from` proves after `stones` are played: that the attacker wins,
/// and by which turn if it is to move. Returns nothing if the attacker has left the strategy, or
/// the witness does not cover a reply.
std::optional<Fact> follow(const Rules& rules, const State& from, const Witness& witness,
                           std::span<const Cell> stones);

}  // namespace firstmove::connect
