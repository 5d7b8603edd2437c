// Connect Four's cold face.
#pragma once

#include <memory>
#include <string_view>

#include "solver/game.h"
#include "solver/games/connect4/shape.h"
#include "solver/games/connect4/weights.h"

namespace firstmove::connect4 {

/// Takes what follows "connect4" in a game's name. Throws InputError.
std::unique_ptr<Game> make_game(std::string_view parameters);

/// The same game with another move order, for fitting one.
std::unique_ptr<Game> make_weighted_game(Shape shape, const Weights& weights);

}  // namespace firstmove::connect4
