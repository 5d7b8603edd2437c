#include "tests/support/random_rules.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace firstmove::testing {
namespace {

class Maker {
 public:
  Maker(std::uint64_t seed, int active, int cells) : random_(seed), active_(active), order_(cells) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::shuffle(order_, random_);
    // Half of the games are made to be their own image under some exchanges of cells.
    twin_ = order_;
    std::ranges::sort(twin_);
    const bool symmetric = one_in(2);
    for (int at = 0; symmetric && at + 1 < active; at += 2)
      std::swap(twin_[order_[at]], twin_[order_[at + 1]]);
  }

  RuleSet make(Places* idle) {
    RuleSet rules;
    for (int cell = 0; cell < std::ssize(order_); ++cell) {
      const int row = cell / 10;
      rules.geometry.spots.push_back({cell % 10 * 1.0, row * 1.0, "c" + std::to_string(cell)});
    }
    Placement& play = rules.play;
    play.below.assign(order_.size(), Placement::kNothing);
    const bool gravity = one_in(4);
    for (int at = 2; gravity && at < active_; ++at) {
      if (at % 6 > 1) play.below[order_[at]] = order_[at - 2];
    }
    play.turn = one_in(3) ? 2 + below(2) : 1;
    play.first_turn = one_in(4) ? 1 + below(3) : 1;
    play.misere = one_in(4);
    const bool joins = one_in(2);
    play.goals[0] = goal(joins);
    play.goals[1] = one_in(2) ? play.goals[0] : goal(joins && !one_in(4));
    if (joins && one_in(2)) play.goals[1] = blocking(play.goals[0]);
    if (one_in(12)) play.goals.at(below(2)) = {};
    if (idle != nullptr) idle->assign(order_.begin() + active_, order_.end());
    return rules;
  }

 private:
  int below(int limit) { return static_cast<int>(random_() % limit); }
  bool one_in(int times) { return below(times) == 0; }

  Places some(int count) {
    std::set<int> cells;
    while (std::ssize(cells) < count) cells.insert(order_[below(active_)]);
    return {cells.begin(), cells.end()};
  }

  [[nodiscard]] Places image(Places cells) const {
    for (int& cell : cells) cell = twin_[cell];
    return cells;
  }

  Placement::WinCondition goal(bool joins) {
    Placement::WinCondition goal;
    for (int count = joins ? below(4) / 3 : 1 + below(active_); count > 0; --count) {
      goal.lines.push_back(some(one_in(8) ? 2 : 3 + below(2)));
      goal.lines.push_back(image(goal.lines.back()));
    }
    if (!joins) return goal;
    goal.neighbours.resize(order_.size());
    for (int count = active_ + below(active_ / 2); count > 0; --count) {
      const Places link = some(2);
      for (const Places& ends : {link, image(link)}) {
        goal.neighbours[ends[0]].push_back(ends[1]);
        goal.neighbours[ends[1]].push_back(ends[0]);
      }
    }
    for (int count = 1 + (below(5) / 4); count > 0; --count) {
      std::vector<Places> regions(one_in(3) ? 3 : 2);
      for (Places& region : regions) region = some(1 + below(2));
      goal.joins.push_back(regions);
      for (Places& region : regions) region = image(region);
      goal.joins.push_back(regions);
    }
    return goal;
  }

  /// The least sets that keep the other side from its goal, so that every win shuts the loser out.
  [[nodiscard]] Placement::WinCondition blocking(const Placement::WinCondition& other) const {
    const auto blocks = [&](unsigned set) {
      std::vector<bool> rest(order_.size());
      for (int at = 0; at < active_; ++at) rest[order_[at]] = (set >> at & 1U) == 0;
      return !plainly_reached(other, rest);
    };
    Placement::WinCondition goal;
    for (unsigned set = 1; set < 1U << active_; ++set) {
      Places cells;
      bool least = blocks(set);
      for (int at = 0; at < active_ && least; ++at) {
        if ((set >> at & 1U) == 0) continue;
        least = !blocks(set ^ (1U << at));
        cells.push_back(order_[at]);
      }
      if (least) goal.lines.push_back(cells);
    }
    return goal;
  }

  std::mt19937_64 random_;
  int active_;
  Places order_;
  Places twin_;
};

}  // namespace

RuleSet random_rules(std::uint64_t seed, int active, int cells, Places* idle) {
  return Maker(seed, active, cells).make(idle);
}

bool plainly_reached(const Placement::WinCondition& goal, const std::vector<bool>& own) {
  const auto owned = [&](int cell) { return own[cell]; };
  for (const Places& line : goal.lines) {
    if (std::ranges::all_of(line, owned)) return true;
  }
  for (const std::vector<Places>& regions : goal.joins) {
    for (const int start : regions.front()) {
      Places group;
      if (own[start]) group.push_back(start);
      const auto within = [&](int cell) { return std::ranges::count(group, cell) > 0; };
      for (std::size_t at = 0; at < group.size(); ++at) {
        for (const int next : goal.neighbours[group[at]]) {
          if (own[next] && !within(next)) group.push_back(next);
        }
      }
      const auto touched = [&](const Places& region) {
        return std::ranges::any_of(region, within);
      };
      if (std::ranges::all_of(regions, touched)) return true;
    }
  }
  return false;
}

}  // namespace firstmove::testing
