// Connect(m,n,k,p,q): k in a row, with p stones a turn and q on the first. Connect6 is one of them.
#pragma once

#include <memory>
#include <string_view>

#include "solver/game.h"
#include "solver/games/connect/full_search/knowledge.h"
#include "solver/games/connect/shape.h"

namespace firstmove::connect {

/// These take what follows "connect6" and "connect" in a name. They throw InputError.
std::unique_ptr<Game> make_connect6(std::string_view parameters);
std::unique_ptr<Game> make_connect(std::string_view parameters);

std::unique_ptr<Game> make_game_with(Shape shape, Knowledge knowledge);

}  // namespace firstmove::connect
