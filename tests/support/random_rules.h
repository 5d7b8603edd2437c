// Seeded rules of every kind that a rule file allows, and a plain reading of them.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "solver/board/rule_set.h"

namespace firstmove::testing {

/// The goals use only `active` of the cells. `idle` gets the others, which rest on none.
RuleSet random_rules(std::uint64_t seed, int active, int cells, Places* idle = nullptr);

bool plainly_reached(const Placement::WinCondition& goal, const std::vector<bool>& own);

}  // namespace firstmove::testing
