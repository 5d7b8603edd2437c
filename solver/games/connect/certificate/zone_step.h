// Writes a plan out as the `zone` step of a certificate.
#pragma once

#include "solver/certificate/certifier.h"
#include "solver/games/connect/proof/winning_strategy.h"
#include "solver/games/connect/rules.h"

namespace firstmove::connect {

/// The plan is the prover's. If it does not win in this position, nothing is put, and that is
/// false.
bool put_zone_step(const Rules& rules, const State& state, const WinningStrategy& plan,
                   Draft& draft);

}  // namespace firstmove::connect
