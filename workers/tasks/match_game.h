// Plays one game of a match, and referees it.
#pragma once

#include <string_view>

#include "solver/game.h"
#include "workers/protocol/messages.h"

namespace firstmove::workers {

/// Throws InputError if the game has no players, or `name` is none that could play it here.
void check_player(const Game& game, std::string_view name);

MatchGameResult run_match_game(const Game& game, const MatchGame& match_game, StopToken stop);

}  // namespace firstmove::workers
