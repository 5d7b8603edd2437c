// Reads a user's pairing, and says whether it wins. docs/hex.md has the file's format.
#pragma once

#include <string_view>

#include "solver/explainer.h"
#include "solver/games/hex/rules.h"

namespace firstmove::hex {

/// As Explainer::check_pairing.
Explanation check_pairing(const Rules& rules, const Board& board, std::string_view text,
                          StopToken stop);

}  // namespace firstmove::hex
