// Finds the symmetries of a game from its rules alone.
#pragma once

#include <cstddef>
#include <vector>

#include "solver/board/placement.h"

namespace firstmove::rule_based {

/// Each symmetry costs time at every node.
inline constexpr std::size_t kMostSymmetries = 64;

/// A group of permutations of the cells that leave the rules unchanged, with the identity first. It
/// holds all such permutations, unless there are too many or the search for them takes too long.
std::vector<Places> find_symmetries(const Placement& rules);

}  // namespace firstmove::rule_based
