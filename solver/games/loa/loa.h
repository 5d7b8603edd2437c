// Lines of Action, on boards from 4x4 to 8x8.
#pragma once

#include <memory>
#include <string_view>

#include "solver/game.h"

namespace firstmove::loa {

/// Takes what follows "loa" in the game's name. Throws InputError.
std::unique_ptr<Game> make_game(std::string_view parameters);

}  // namespace firstmove::loa
