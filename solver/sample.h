// Seeded random positions of any game.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <unordered_set>

#include "solver/game.h"

namespace firstmove {

/// The same seed gives the same positions on every machine.
class Sampler {
 public:
  Sampler(const Game& game, std::uint64_t seed) : game_(game), random_(seed) {}

  /// An unfinished position of `least` to `most` plies. It comes from random moves that do not end
  /// the game and, where there is a choice, do not let the next move end it. A long game on a very
  /// large board does without the second rule. Throws InputError if games do not last that long.
  Line next(int least, int most);

 private:
  const Game& game_;
  std::mt19937_64 random_;
};

/// Never gives a position twice. It gives none that is an image of an earlier one until it can find
/// no others, so that a data set can be split without a leak.
class DistinctSampler {
 public:
  DistinctSampler(const Game& game, std::uint64_t seed, int least, int most)
      : game_(game), sampler_(game, seed), least_(least), most_(most) {}

  /// Nothing, if many attempts find no new one.
  std::optional<Line> next();
  [[nodiscard]] bool gave_images() const { return given_.size() > folded_.size(); }

 private:
  const Game& game_;
  Sampler sampler_;
  int least_;
  int most_;
  bool with_images_ = false;
  std::unordered_set<Position> given_;
  std::unordered_set<Position> folded_;
};

}  // namespace firstmove
