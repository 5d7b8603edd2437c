// A set of Allis's rules in sentences, in fields and on the board.
#pragma once

#include <string>
#include <vector>

#include "solver/explainer.h"
#include "solver/games/connect4/allis/rule_set.h"

namespace firstmove::connect4::allis {

struct Description {
  Diagram diagram{};
  std::string text_key{};
  Explanation::Words sentences{};
  /// A record for the asset and for each instance. Each of the enemy's groups is listed in exactly
  /// one.
  std::vector<Explanation::Record> rules{};
};

Description describe(const Groups& groups, const RuleSet& set);

/// The side to move completes a group with `cell`.
Description describe_win(const Groups& groups, const Board& board, Cells cell);

}  // namespace firstmove::connect4::allis
