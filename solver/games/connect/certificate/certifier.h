// Writes the certificates of Connect6 and its kin.
#pragma once

#include <memory>

#include "solver/certificate/certifier.h"
#include "solver/games/connect/rules.h"

namespace firstmove::connect {

/// The rules must outlast it.
std::unique_ptr<Certifier> make_certifier(const Rules& rules);

}  // namespace firstmove::connect
