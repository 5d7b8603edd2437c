#include "cli/inputs/certificate_input.h"

#include <algorithm>
#include <utility>

#include "cli/frame/progress_display.h"
#include "jobs/cluster/resource_limits.h"
#include "solver/core/error.h"

namespace firstmove::cli {

checker::Verdict check_certificate(const std::string& file, int threads) {
  const int usual = std::min(jobs::measure_resources().cores, checker::kUsualThreads);
  try {
    ProgressDisplay display(true);
    return checker::verify(file, threads > 0 ? threads : usual,
                           [&](std::size_t done, std::size_t parts) {
                             display.update({.asked = parts, .answered = done}, "checking parts");
                           });
  } catch (const checker::Unreadable& error) {
    throw InputError(error.what());
  }
}

Winner winner_in(const checker::Statement& statement) {
  if (statement.result == checker::Result::draw) return Winner::draw;
  return statement.result == checker::Result::first ? Winner::first : Winner::second;
}

Fact fact_in(const Game& game, const checker::Statement& statement) {
  Position position = game.parse(statement.moves, {}).position;
  Interval bounds = game.limits(position);
  const Winner winner = winner_in(statement);
  if (statement.score || winner == Winner::draw) {
    bounds.lo = bounds.hi = Score{statement.score.value_or(0)};
  } else if (winner == winner_for(game.to_move(position))) {
    bounds.lo = std::max(bounds.lo, kSlowestWin);
  } else {
    bounds.hi = std::min(bounds.hi, across(Turn::passes, kSlowestWin));
  }
  return {std::move(position), bounds};
}

}  // namespace firstmove::cli
