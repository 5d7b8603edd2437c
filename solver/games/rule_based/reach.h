// The board as one side sees it: a graph of the empty cells, in which its own groups have become
// links. New stones complete a join exactly if a chain of them touches each of the join's regions
// in this graph.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "solver/board/rule_set.h"
#include "solver/games/rule_based/masks.h"

namespace firstmove::rule_based {

template <class B, int kCells>
class Reach {
 public:
  using Costs = std::array<int, kCells>;

  /// The side must not have reached its goal.
  void survey(const WinCondition<B>& goal, B own, B empty) {
    goal_ = &goal;
    own_ = own;
    empty_ = empty;
    for (const int cell : Each(empty))
      near_[cell] = (goal.neighbours[cell] & empty) | only<B>(cell);
    for (int region = 0; region < regions(); ++region)
      touch_[region] = goal.regions[region] & empty;
    for (B left = own; any(left);) left &= ~contract(lowest(left));
    last_cells_ = {};
    for (const auto& [first, end] : goal.joins) {
      B cells = empty;
      for (int region = first; region < end; ++region) cells &= touch_[region];
      last_cells_ |= cells;
    }
    for (const B set : goal.sets) {
      if (none(but_lowest(set & ~own))) last_cells_ |= set & empty;
    }
  }

  /// The cells that complete the win condition.
  [[nodiscard]] B last_cells() const { return last_cells_; }
  /// Whether all the empty cells together would meet the win condition.
  [[nodiscard]] bool alive() const { return any(last_cells_) || goal_->reached_by(own_ | empty_); }
  [[nodiscard]] int degree(int cell) const { return ones(near_[cell]); }

  /// The cells that can replace `cell` for this side: they have all its neighbours and regions, and
  /// lie in all its live sets. If each of its neighbours can replace it, no chain needs the cell.
  [[nodiscard]] B stand_ins(int cell) const {
    // A path between two regions needs only one cell in each. So the cells of a region need no
    // links to each other, and it does no harm to give them all.
    const bool path = regions() == 2 && goal_->joins.size() == 1;
    const auto fellows = [&](int of) {
      return path ? (has(touch_[0], of) ? touch_[0] : B{}) | (has(touch_[1], of) ? touch_[1] : B{})
                  : B{};
    };
    const B needed = near_[cell] & ~fellows(cell) & ~only<B>(cell);
    B others = empty_;
    for (int region = 0; region < regions(); ++region) {
      if (has(touch_[region], cell)) others &= touch_[region];
    }
    for (const int neighbour : Each(needed)) others &= near_[neighbour] | fellows(neighbour);
    if (within(needed, others) && !has(last_cells_, cell)) others = empty_;
    for (const B set : goal_->sets) {
      if (has(set, cell) && within(set, own_ | empty_)) others &= set;
    }
    return others;
  }

  /// Estimates, for each of `cells`, how far the side is from winning through that cell.
  void guess_costs(B cells, Costs& costs) const {
    for (const int cell : Each(cells)) costs[cell] = kFar;
    for (const auto& [first, end] : goal_->joins) {
      Costs sums;
      for (const int cell : Each(cells)) sums[cell] = 0;
      for (int region = first; region < end; ++region) add_distances(touch_[region], cells, sums);
      for (const int cell : Each(cells)) costs[cell] = std::min(costs[cell], sums[cell]);
    }
    for (const B set : goal_->sets) {
      if (!within(set, own_ | empty_)) continue;
      const int cost = 2 * (ones(set & empty_) - 1);
      for (const int cell : Each(set & cells)) costs[cell] = std::min(costs[cell], cost);
    }
  }

 private:
  static constexpr int kFar = 100;

  [[nodiscard]] int regions() const { return static_cast<int>(goal_->regions.size()); }

  /// Turns the group of a stone into links, and returns it.
  B contract(int stone) {
    B group = only<B>(stone);
    B around{};
    for (B open = group; any(open);) {
      around |= goal_->neighbours[lowest(open)];
      const B more = around & own_ & ~group;
      open = but_lowest(open) | more;
      group |= more;
    }
    around &= empty_;
    for (const int cell : Each(around)) near_[cell] |= around;
    for (int region = 0; region < regions(); ++region) {
      if (any(group & goal_->regions[region])) touch_[region] |= around;
    }
    return group;
  }

  /// The opponent blocks the best way, so a step to a cell costs 1 from its second neighbour, and
  /// 3 from its first.
  void add_distances(B from, B cells, Costs& sums) const {
    B once{};
    B twice{};
    std::array<B, 2> earlier{};
    B left = empty_;
    B level = from;
    for (int distance = 0; any(left & cells) && any(level | (once & left)); ++distance) {
      left &= ~level;
      earlier = {earlier[1], once};
      for (const int cell : Each(level)) {
        twice |= once & near_[cell];
        once |= near_[cell];
      }
      for (const int cell : Each(level & cells)) sums[cell] += distance;
      level = (twice | earlier[0]) & left;
    }
    for (const int cell : Each(left & cells)) sums[cell] += kFar;
  }

  const WinCondition<B>* goal_ = nullptr;
  B own_{};
  B empty_{};
  B last_cells_{};
  /// Each empty cell's neighbours, and itself.
  std::array<B, kCells> near_{};
  /// For each region: the empty cells that lie in it, or beside a group that touches it.
  std::array<B, RuleSet::kMostRegions> touch_{};
};

}  // namespace firstmove::rule_based
