// The ways to apply Allis's nine rules to a position. The enemy is to move, and the controller only
// answers. L. V. Allis, "A Knowledge-based Approach of Connect-Four" (1988).
#pragma once

#include <cstdint>
#include <vector>

#include "solver/games/connect4/allis/groups.h"

namespace firstmove::connect4::allis {

enum class Rule : std::uint8_t {
  claimeven,
  baseinverse,
  vertical,
  aftereven,
  lowinverse,
  highinverse,
  baseclaim,
  before,
  specialbefore,
};
inline constexpr std::size_t kRules = 9;

/// One rule on particular cells, as the parts that it is made of.
struct Instance {
  Rule rule = Rule::claimeven;
  /// The lower cells of its stacked pairs. The controller never plays that of a Claimeven.
  Cells claimevens = 0;
  Cells verticals = 0;
  /// Two playable cells, of which the controller gets one.
  Cells base = 0;
  /// Baseclaim's third playable cell. Its Claimeven starts on one of the other two.
  Cells third = 0;
  /// An inverse's lowest cell in each of its two columns.
  Cells inverse = 0;
  /// The controller's own group, on which an Aftereven, Before or Specialbefore rests.
  Cells group = 0;
  /// The enemy's groups that it refutes.
  GroupSet solves{};

  [[nodiscard]] Cells cells() const {
    const Cells lower = claimevens | verticals | inverse;
    const Cells tops = rule == Rule::highinverse ? successors(successors(inverse)) : 0;
    return lower | successors(lower) | tops | base | third;
  }
};

/// The instances on `free`, which is the empty cells of some columns, from the simplest rule on. An
/// instance is left out if simpler ones on the same cells solve all its problems. Every Aftereven
/// is kept, because it wins.
std::vector<Instance> instances_in(const Groups& groups, const Board& board, Cells free,
                                   const GroupSet& problems);

}  // namespace firstmove::connect4::allis
