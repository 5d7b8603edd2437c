// The protocol of the Connect6 program ConnectMore.
#pragma once

#include <memory>
#include <optional>

#include "cli/protocols/engine_backend.h"

namespace firstmove::cli {

/// The game must have heuristic players. `seconds` is the time of a turn at the default depth.
std::unique_ptr<Protocol> make_connect_more(const Game& game, EngineBackend& backend,
                                            std::optional<double> seconds);

}  // namespace firstmove::cli
