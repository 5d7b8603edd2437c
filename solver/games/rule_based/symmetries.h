// Finds the symmetries of a game from its rules alone.
#pragma once

#include <cstddef>
#include <vector>

#include "solver/board/placement.h"

namespace firstmove::rule_based {

/// Each one costs time at every node.
inline constexpr std::size_t kMostSymmetries = 64;

/// A group of ways to renumber the cells that leave the rules as they are, the identity first. It
/// has them all, unless they are too many or the search for them takes too long.
std::vector<Places> find_symmetries(const Placement& rules);

}  // namespace firstmove::rule_based
