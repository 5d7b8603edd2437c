// The protocol of the Connect6 program ConnectMore.
#pragma once

#include <memory>
#include <optional>

#include "cli/protocols/engine_backend.h"

namespace firstmove::cli {

/// The game must have players. `seconds` is for a turn at the usual depth.
std::unique_ptr<Protocol> make_connect_more(const Game& game, EngineBackend& backend,
                                            std::optional<double> seconds);

}  // namespace firstmove::cli
