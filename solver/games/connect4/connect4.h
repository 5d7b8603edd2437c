// Connect Four, as the registry makes it.
#pragma once

#include <memory>
#include <string_view>

#include "solver/game.h"

namespace firstmove::connect4 {

/// Takes what follows "connect4" in a game's name. Throws InputError.
std::unique_ptr<Game> make_game(std::string_view parameters);

}  // namespace firstmove::connect4
