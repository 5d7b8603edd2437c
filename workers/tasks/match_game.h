// Plays one game of a match, and referees it.
#pragma once

#include <memory>
#include <string_view>

#include "solver/game.h"
#include "workers/protocol/messages.h"

namespace firstmove::workers {

/// Whether a player is `perfect`, `errs:RATE` or `random`, which every game has.
bool plays_every_game(std::string_view player);

/// Throws InputError if `name` is no player that could play the game here.
void check_player(const Game& game, std::string_view name);

MatchGameResult run_match_game(const Game& game, const std::unique_ptr<Searcher>& searcher,
                               const MatchGame& match_game, StopToken stop);

}  // namespace firstmove::workers
