// Writes Hex's certificates.
#pragma once

#include <memory>

#include "solver/certificate/certifier.h"
#include "solver/games/hex/shape.h"

namespace firstmove::hex {

std::unique_ptr<Certifier> make_certifier(Shape shape);

}  // namespace firstmove::hex
