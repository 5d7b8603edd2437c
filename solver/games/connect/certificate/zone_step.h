// Writes a strategy out as the `zone` step of a certificate.
#pragma once

#include "solver/certificate/certifier.h"
#include "solver/games/connect/proof/winning_strategy.h"
#include "solver/games/connect/rules.h"

namespace firstmove::connect {

/// Writes the prover's strategy. If it does not win in this position, writes nothing and returns
/// false.
bool put_zone_step(const Rules& rules, const State& state, const WinningStrategy& strategy,
                   Draft& draft);

}  // namespace firstmove::connect
