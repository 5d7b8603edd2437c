// Writes one verdict in full, in any format.
#pragma once

#include <string>

#include "analysis/strategy.h"
#include "analysis/verdict.h"
#include "report/formats/format.h"

namespace firstmove::report {

/// What to show beside the position's own result.
struct Detail {
  /// The result of each move.
  bool results = false;
  /// Whether text and Markdown show scores with the results. The other formats always show the
  /// exact scores.
  bool scores = false;
  /// Whether text and Markdown say what the search cost.
  bool cost = true;
};

std::string write_verdict(const Game& game, const analysis::Verdict& verdict, Style style,
                          Detail detail);

/// The verdict on a strategy's root, and how many positions each of its plies has.
std::string write_strategy(const Game& game, const analysis::Strategy& strategy, Format format);

}  // namespace firstmove::report
