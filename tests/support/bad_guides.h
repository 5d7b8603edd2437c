// Guides that mislead a search as much as weights can.
#pragma once

#include <algorithm>
#include <memory>

#include "solver/game.h"
#include "solver/guide/arithmetic.h"
#include "solver/guide/network.h"

namespace firstmove::testing {

inline std::size_t weights_of(const Game& game) {
  return game.guide_model().value_or(GuideModel{}).weights;
}

/// Its chances range from nothing to certainty, and its costs make about every other move large.
inline GuidePtr random_guide(const Game& game, std::uint64_t seed) {
  const auto made = std::make_shared<Guide>(weights_of(game));
  guide::Random random(seed);
  for (float& weight : made->weights()) weight = 0.4F * (random.uniform() - 0.5F);
  for (guide::Head& head : *reinterpret_cast<guide::Heads*>(made->weights().data())) {
    for (float& weight : head.outputs[0]) weight *= 20;
    head.output_bias = {0, 1, 1};
  }
  return made;
}

/// It takes wins for losses, and every move for large.
inline GuidePtr inverted(const Guide& trained) {
  const auto made = std::make_shared<Guide>(trained);
  for (guide::Head& head : *reinterpret_cast<guide::Heads*>(made->weights().data())) {
    for (float& weight : head.outputs[0]) weight = -weight;
    head.output_bias = {-head.output_bias[0], 2, 2};
  }
  return made;
}

inline GuidePtr filled_guide(const Game& game, float weight) {
  const auto made = std::make_shared<Guide>(weights_of(game));
  std::ranges::fill(made->weights(), weight);
  return made;
}

}  // namespace firstmove::testing
