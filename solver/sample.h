// Seeded random positions of any game.
#pragma once

#include <cstdint>
#include <random>

#include "solver/game.h"

namespace firstmove {

/// The same seed gives the same positions on every machine.
class Sampler {
 public:
  Sampler(const Game& game, std::uint64_t seed) : game_(game), random_(seed) {}

  /// An unfinished position of `least` to `most` plies. It comes from random moves that do not end
  /// the game and, where there is a choice, do not let the next move end it. Throws InputError if
  /// games do not last that long.
  Line next(int least, int most);

 private:
  const Game& game_;
  std::mt19937_64 random_;
};

}  // namespace firstmove
