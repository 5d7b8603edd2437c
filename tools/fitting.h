// What label.cpp and train.cpp share.
#pragma once

#include <random>

#include "solver/core/fact.h"

namespace firstmove::connect4 {

/// The most that is spent to find what a move costs.
inline constexpr Work kSearchBudget = 300'000;

/// The standard distributions differ between libraries, and this does not.
inline double uniform(std::mt19937_64& random) {
  return static_cast<double>(random() >> 11U) * 0x1p-53;
}

}  // namespace firstmove::connect4
