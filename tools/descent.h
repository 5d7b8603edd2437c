// The loop that fits the built-in networks to labelled positions: Adam, with a decay of the
// weights.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <vector>

namespace firstmove {

struct Descent {
  std::size_t steps;
  /// The learning rate rises to nearly this, and then falls to zero.
  float rate;
  float decay;
};

/// `Model` consists of floats. `slope_at` gets the number of a step, and returns the slope of the
/// loss over that step's batch, as another Model.
template <class Model>
void descend(Model& model, Descent descent, const auto& slope_at) {
  constexpr float kWarmUp = 0.02F;
  using Flat = std::array<float, sizeof(Model) / sizeof(float)>;
  std::vector<float> mean(std::tuple_size_v<Flat>);
  std::vector<float> square(mean.size());
  for (std::size_t step = 0; step < descent.steps; ++step) {
    const float done = static_cast<float>(step) / static_cast<float>(descent.steps);
    const float rate = descent.rate * std::min(done / kWarmUp, 1 - done);
    const auto slopes = std::bit_cast<Flat>(slope_at(step));
    auto weights = std::bit_cast<Flat>(model);
    for (std::size_t at = 0; at < weights.size(); ++at) {
      mean[at] += 0.1F * (slopes[at] - mean[at]);
      square[at] += 0.01F * ((slopes[at] * slopes[at]) - square[at]);
      weights[at] -=
          rate * ((mean[at] / std::sqrt(square[at] + 1e-8F)) + (descent.decay * weights[at]));
    }
    model = std::bit_cast<Model>(weights);
  }
}

}  // namespace firstmove
