// Holds each proven fact of a store against the rules, its stored children and the tables.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "solver/game.h"

namespace firstmove::database {

struct FactCheck {
  std::uint64_t facts = 0;
  std::uint64_t wrong = 0;
  /// A sentence for each of the first few.
  std::vector<std::string> faults;
};

/// It records the faults that it lists as contradictions. Of a wide position's children, only the
/// one after its best move is looked at. The store must exist.
FactCheck check_facts(const Game& game, const std::filesystem::path& folder);

}  // namespace firstmove::database
