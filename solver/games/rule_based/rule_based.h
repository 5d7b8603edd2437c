// Any stone-placing game that a RuleSet describes. A move is one stone.
#pragma once

#include <memory>
#include <string_view>

#include "solver/game.h"

namespace firstmove::rule_based {

/// Throws InputError.
std::unique_ptr<Game> make_game(std::string_view definition);

}  // namespace firstmove::rule_based
