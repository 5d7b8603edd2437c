// The player that is perfect, or errs at a set rate. `match`, `engine`, the server and Python all
// choose their moves here, each with an oracle of its own.
#pragma once

#include <cstdint>
#include <random>

#include "solver/oracle.h"

namespace firstmove {

struct Choice {
  enum class Kind : std::uint8_t {
    /// It is proven to keep the position's result, and its score if the oracle found that.
    best,
    /// It is proven to turn a win into a draw or a loss, or a draw into a loss.
    mistake,
    /// The oracle could not solve the position.
    guess,
  };

  Move move{};
  Kind kind = Kind::best;
};

/// With the chance `error_rate` it makes a mistake, any of those that there are. So that is its
/// rate in the positions that allow a mistake. Otherwise it wins as soon, or loses as late, as it
/// can.
///
/// Of equally good moves it takes any. The choice then depends only on the state of `random`, and
/// is the same on every machine. But where a game has no scores and there are many moves, to test
/// them would take too long, and it takes the move of the oracle's proof.
///
/// The game must not be over.
Choice choose_move(const Game& game, Oracle& oracle, const Position& position, double error_rate,
                   std::mt19937_64& random);

}  // namespace firstmove
