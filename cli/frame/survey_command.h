// What `outline` and `split` share: both survey one position.
#pragma once

#include "cli/frame/solving.h"

namespace firstmove::cli {

struct SurveyCommand : SearchCommand {
  SurveyCommand(const char* its_name, const char* its_summary)
      : SearchCommand(its_name, its_summary) {
    position.add(options);
    add_search();
    search.add_effort(options);
  }

  /// Throws InputError if no outline of the position would mean anything.
  static void check_outline(const Game& game, const Line& line) {
    if (game.finished(line.position)) throw InputError("the game is over, so nothing is left");
    if (game.traits().repeats)
      throw InputError("positions can repeat in this game, so its proofs have no outline");
  }
};

}  // namespace firstmove::cli
