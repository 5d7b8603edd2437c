// Writes the certificates of Connect(m,n,k,p,q).
#pragma once

#include <memory>

#include "solver/certificate/certifier.h"
#include "solver/games/connect/rules.h"

namespace firstmove::connect {

/// The rules must outlive the certifier.
std::unique_ptr<Certifier> make_certifier(const Rules& rules);

}  // namespace firstmove::connect
