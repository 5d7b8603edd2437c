// The results of turns of several stones. There are far too many to list, so this tells how many
// have the usual result, and shows where the others lie.
#pragma once

#include <string>
#include <vector>

#include "analysis/turn_survey.h"
#include "report/boards/picture.h"

namespace firstmove::report {

struct TurnMap {
  std::vector<std::string> sentences{};
  /// The first panel counts, for each point, the turns with a stone there and an unusual result.
  /// Each later panel fixes one stone, nearest first, and marks the result of every second stone.
  /// There are no panels if the sentences name all the unusual turns.
  std::vector<Panel> panels{};
};

TurnMap map_turns(const Game& game, const analysis::Verdict& row);

}  // namespace firstmove::report
