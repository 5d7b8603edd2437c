#include "analysis/match.h"

#include <algorithm>
#include <cmath>

namespace firstmove::analysis {

double MatchRecord::score() const {
  return (static_cast<double>(wins) + (static_cast<double>(draws) / 2)) /
         static_cast<double>(games());
}

std::pair<double, double> MatchRecord::interval() const {
  constexpr double kZ = 1.96;
  const double spread = kZ * kZ / static_cast<double>(games());
  const double centre = (score() + (spread / 2)) / (1 + spread);
  const double half =
      std::sqrt((spread * score() * (1 - score())) + (spread * spread / 4)) / (1 + spread);
  return {std::max(0.0, centre - half), std::min(1.0, centre + half)};
}

void Match::add(Side side, Winner winner, std::array<double, 2> thinking, bool forfeited) {
  const auto own = static_cast<std::size_t>(side);
  MatchRecord& record = records.at(own);
  const bool won = winner == winner_for(side);
  if (winner == Winner::draw) {
    ++record.draws;
  } else {
    ++(won ? record.wins : record.losses);
  }
  seconds[0] += thinking.at(own);
  seconds[1] += thinking.at(1 - own);
  if (forfeited) ++forfeits.at(won ? 1 : 0);
}

MatchRecord Match::total() const {
  return {records[0].wins + records[1].wins, records[0].draws + records[1].draws,
          records[0].losses + records[1].losses};
}

}  // namespace firstmove::analysis
