// Finds a game by its name.
#pragma once

#include <memory>
#include <string_view>

#include "solver/game.h"

namespace firstmove {

/// Reads a name such as "connect4" or "connect4:8x7:k=5", or a definition (rule_set.h). Throws
/// InputError.
std::unique_ptr<Game> make_game(std::string_view name);

}  // namespace firstmove
