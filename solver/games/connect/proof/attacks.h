// Rates the attacker's turns, forcing or not, and the defender's cells.
#pragma once

#include <array>
#include <vector>

#include "solver/games/connect/proof/forcing.h"

namespace firstmove::connect {

/// The `most` best turns of `left` stones that stop all the defender's threats, best first.
std::vector<RatedTurn> best_attacks(Board& board, Side attacker, int left, int most);

/// Estimates how much a defending stone on an empty cell would hinder the attack.
int defensive_worth(const Board& board, Side attacker, Cell cell);
std::array<int, kMaxCells> defensive_worth(const Board& board, Side attacker);

}  // namespace firstmove::connect
