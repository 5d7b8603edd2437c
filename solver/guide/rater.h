// Runs the network on the nodes of a game, and counts what that costs.
#pragma once

#include <span>
#include <vector>

#include "solver/core/isa.h"
#include "solver/guide/arithmetic.h"
#include "solver/guide/game_view.h"
#include "solver/guide/tune.h"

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

inline T(kPromising, .3);
inline T(kCheap, 3);
/// Whether the game's expensive test is worth trying on a move.
inline bool promising(const Rating& rating) { return rating.chance > kPromising && rating.proof < kCheap; }

class Rater {
 public:
  Rater(GameView& of, Isa isa) : game(of), kernel(kernel_for(isa)) {}

  /// Rates the open moves of the game's last node. The next call overwrites the result.
  std::span<Rating> rate(std::span<const float> weights) {
    ratings_.resize(game.moves.size());
    kernel.rate(weights.data(), game.inputs.batch(), ratings_.data());
    return ratings_;
  }

  GameView& game;
  const Kernel kernel;

 private:
  std::vector<Rating> ratings_;
};

}  // namespace firstmove::guide
