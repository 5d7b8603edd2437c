// The strongest player: the road evaluator's search, with the prover for attack and defence. It
// plays a proven win where it finds one, and avoids every turn after which it finds a win for the
// opponent.
#pragma once

#include <memory>

#include "solver/games/connect/rules.h"
#include "solver/player.h"

namespace firstmove::connect {

std::unique_ptr<Player> make_threat_player(const Rules& rules);

}  // namespace firstmove::connect
