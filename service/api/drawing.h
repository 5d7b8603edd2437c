// Boards as JSON, in the same terms for every game.
#pragma once

#include <string>

#include "solver/board/diagram.h"

namespace firstmove::service {

/// The fields `stones`, `marked`, `labels` and `ties`, without braces.
std::string marks_of(const Diagram& diagram);

}  // namespace firstmove::service
