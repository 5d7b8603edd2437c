#include "service/api/winning_line.h"

#include <algorithm>
#include <set>

namespace firstmove::service {
namespace {

using Stones = std::set<int>;

/// Takes one connected group out of the stones.
Stones take_group(Stones& stones, const std::vector<Places>& neighbours) {
  Stones group;
  for (Places next{*stones.begin()}; !next.empty();) {
    const int place = next.back();
    next.pop_back();
    if (stones.erase(place) == 0) continue;
    group.insert(place);
    next.insert(next.end(), neighbours.at(place).begin(), neighbours.at(place).end());
  }
  return group;
}

bool joins(const Placement::WinCondition& goal, Stones stones) {
  while (!goal.joins.empty() && !stones.empty()) {
    const Stones group = take_group(stones, goal.neighbours);
    const auto touches = [&](const Places& region) {
      return std::ranges::any_of(region, [&](int place) { return group.contains(place); });
    };
    for (const std::vector<Places>& regions : goal.joins) {
      if (std::ranges::all_of(regions, touches)) return true;
    }
  }
  return false;
}

Stones meeting(const Placement::WinCondition& goal, const Stones& own) {
  Stones needed;
  if (joins(goal, own)) {
    needed = own;
    for (const int place : own) {
      needed.erase(place);
      if (!joins(goal, needed)) needed.insert(place);
    }
  }
  for (const Places& line : goal.lines) {
    if (std::ranges::all_of(line, [&](int place) { return own.contains(place); }))
      needed.insert(line.begin(), line.end());
  }
  return needed;
}

}  // namespace

Places winning_line(const Placement& rules, const Diagram& board) {
  for (const Side side : {Side::first, Side::second}) {
    Stones own;
    for (std::size_t place = 0; place < board.places.size(); ++place) {
      if (board.places[place].stone == side) own.insert(static_cast<int>(place));
    }
    if (const Stones line = meeting(rules.goal(side), own); !line.empty())
      return {line.begin(), line.end()};
  }
  return {};
}

}  // namespace firstmove::service
