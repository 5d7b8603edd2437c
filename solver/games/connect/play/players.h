// The players of Connect6.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "solver/games/connect/play/pvs.h"
#include "solver/games/connect/rules.h"
#include "solver/player.h"

namespace firstmove::connect {

/// `name` is "road", "pattern" or "road+threats". The rules must be Connect6's, and must outlive
/// the player.
std::unique_ptr<Player> make_player(const Rules& rules, std::string_view name);

/// The centre, and two stones of each side near it. A small board may get fewer.
std::vector<Cell> random_opening(const Rules& rules, std::uint64_t seed);

/// The turn of a plain search with one evaluator.
template <class Evaluator>
Stones searched_turn(const Rules& rules, const State& state, const Weights& weights,
                     Horizon horizon) {
  Board board(rules.geometry(), state.stones);
  const Stones last = winning_stones(board, state.mover, state.left);
  if (!last.empty()) return last;
  return Pvs<Evaluator>(weights, board).choose(state.mover, state.left, horizon);
}

}  // namespace firstmove::connect
