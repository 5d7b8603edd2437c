#include "solver/games/hex/network.h"

#include <bit>

#include "solver/games/hex/fitted.h"

namespace firstmove::hex {

const Weights& fitted_weights() {
  static constexpr Weights kWeights = [] {
    std::array<float, kWeightCount> all{};
    for (std::size_t at = 0; at < kWeightCount; ++at) {
      all[at] = static_cast<float>(kFitted[at]) * kWeightUnit;
    }
    return std::bit_cast<Weights>(all);
  }();
  return kWeights;
}

}  // namespace firstmove::hex
