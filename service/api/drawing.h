// Boards as JSON, in the same terms for every game.
#pragma once

#include "report/formats/json.h"
#include "solver/board/diagram.h"

namespace firstmove::service {

/// An object with the fields `stones`, `marked`, `labels` and `ties`.
report::Json marks_of(const Diagram& diagram);

}  // namespace firstmove::service
