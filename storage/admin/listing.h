// Goes through all the facts of a store.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "solver/core/fact.h"

namespace firstmove::storage {

using FactVisitor = std::function<void(std::string_view game, const Fact& fact, bool imported)>;

/// The proven facts game by game, and then the imported ones. An empty `game` stands for all. It
/// writes nothing, and throws InDispute first if proofs of one of those games are in dispute.
void list_facts(const std::filesystem::path& folder, std::string_view game,
                const FactVisitor& visit);

}  // namespace firstmove::storage
