// Writes a game's explanation in any format.
#pragma once

#include <string>

#include "analysis/verdict.h"
#include "report/formats/json.h"

namespace firstmove::report {

/// Why the verdict is what it is.
std::string write_explanation(const Game& game, const analysis::Verdict& verdict,
                              const Explanation& explanation, Style style);

Json explanation_json(const Game& game, const analysis::Verdict& verdict,
                      const Explanation& explanation);

/// The check of a user's strategy, which says nothing of who wins with perfect play.
std::string write_check(const Game& game, const Line& line, const Explanation& explanation,
                        Style style);

}  // namespace firstmove::report
