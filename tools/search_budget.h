// What label.cpp and train.cpp share.
#pragma once

#include "solver/core/fact.h"

namespace firstmove::connect4 {

/// The most that is spent to find what a move costs.
inline constexpr Work kSearchBudget = 300'000;

}  // namespace firstmove::connect4
