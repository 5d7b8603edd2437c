// The Hex Text Protocol, as HexGui speaks it, with the names of Benzene's solver commands.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cli/protocols/engine_backend.h"

namespace firstmove::cli {

/// `seconds` limits each command. If it is not given, only the commands that choose a move have a
/// limit.
std::unique_ptr<Protocol> make_htp(const std::string& game, EngineBackend& backend,
                                   std::optional<double> seconds, std::string version);

}  // namespace firstmove::cli
