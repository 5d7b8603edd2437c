// Runs the network on the nodes of a game.
#pragma once

#include <span>
#include <vector>

#include "solver/core/isa.h"
#include "solver/guide/arithmetic.h"
#include "solver/guide/game_view.h"

namespace firstmove::guide {

inline Kernel kernel_for([[maybe_unused]] Isa isa) {
#ifdef __x86_64__
  if (isa == Isa::avx512) return avx512::kernel();
  if (isa == Isa::avx2) return avx2::kernel();
#endif
  return baseline::kernel();
}

/// The logarithm of the nodes that a move is expected to take, either way.
inline float cost_of(const Rating& rating) {
  return (rating.chance * rating.proof) + ((1 - rating.chance) * rating.refutation);
}

/// How good a move is to try: cheap to prove, and `caution` times as importantly, sure.
inline float merit_of(const Rating& rating, float caution) {
  constexpr float kLeast = 1e-6F;
  return (caution * log(rating.chance + kLeast)) - rating.proof;
}

class Rater {
 public:
  Rater(GameView& of, Isa isa) : game(of), kernel(kernel_for(isa)) {}

  /// Rates the open moves of the game's last node. The next call overwrites the result.
  std::span<Rating> rate(std::span<const float> weights) {
    ratings_.resize(game.moves.size());
    kernel.rate(weights.data(), game.inputs.batch(), ratings_.data());
    return ratings_;
  }

  /// About what it takes to describe and rate that node.
  [[nodiscard]] float nanoseconds() const {
    return static_cast<float>(500 + (4 * game.inputs.size()) + (60 * game.inputs.batch().children));
  }

  GameView& game;
  const Kernel kernel;

 private:
  std::vector<Rating> ratings_;
};

}  // namespace firstmove::guide
