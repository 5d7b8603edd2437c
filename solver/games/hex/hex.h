// Hex, as the registry makes it.
#pragma once

#include <memory>
#include <string_view>

#include "solver/game.h"
#include "solver/games/hex/knowledge.h"
#include "solver/games/hex/shape.h"

namespace firstmove::hex {

/// `parameters` is what follows "hex" in the game's name. Throws InputError.
std::unique_ptr<Game> make_game(std::string_view parameters);

std::unique_ptr<Game> make_game_with(Shape shape, Knowledge knowledge);

}  // namespace firstmove::hex
