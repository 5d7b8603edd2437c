// Goes through all the facts of a store.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "solver/core/fact.h"

namespace firstmove::storage {

using FactVisitor = std::function<void(std::string_view game, const Fact& fact, bool imported)>;

/// The proven ones game by game, and then the imported that no proof has overruled. An empty `game`
/// stands for all. It writes nothing, and throws Contradiction first if two proofs of one of those
/// games have disagreed.
void list_facts(const std::filesystem::path& folder, std::string_view game,
                const FactVisitor& visit);

}  // namespace firstmove::storage
