// Holds each proven fact of a store against the rules, its stored children and the tables.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "solver/game.h"

namespace firstmove::database {

/// Returns the number of facts. The first few faults are recorded as contradictions, and `on_fault`
/// gets a sentence for each. Of a wide position's children, only the one after its best move is
/// looked at. The store must exist.
std::uint64_t check_facts(const Game& game, const std::filesystem::path& folder,
                          const std::function<void(const std::string&)>& on_fault);

}  // namespace firstmove::database
