// The HotGame for rules whose win conditions are all sets of cells, such as k in a line.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "solver/games/rule_based/hot_base.h"

namespace firstmove::rule_based {

template <int kCells>
class HotSets : public HotBase<kCells> {
 public:
  using Base = HotBase<kCells>;
  using typename Base::B;
  using typename Base::State;
  static constexpr Work kPollInterval = 128;

  /// The empty cells of a *live* set: one that its side can still complete.
  struct Lack {
    B cells;
    int size;
  };

  /// One side's live sets.
  struct Live {
    std::vector<Lack> room;
    std::span<const Lack> lacks;
    int shortest;
    /// The cells that complete a live set.
    B last_cells;
    /// The sum of their `chance`.
    int potential;
  };

  struct Node : Base::Choice {
    Live mine;
    Live theirs;
  };

  using Base::Base;

  void expand(const State& state, Score threshold, Node& node) const {
    scan(state, state.mover, node.mine);
    scan(state, 1 - state.mover, node.theirs);
    B moves = this->safe_moves(state, node.mine.last_cells, node.theirs.last_cells, node);
    if (any(moves) && !alternate(state)) moves = long_turn_moves(state, moves, node);
    if (none(moves)) return;

    const auto [lo, hi] = limits(state, node);
    if (lo >= threshold.value()) return this->settle(node, lo, moves);
    if (hi < threshold.value()) return this->settle(node, hi, moves);
    if (threshold <= kDraw && blocks_all(state, node.theirs.potential))
      return this->settle(node, 0, heaviest(state, node.theirs));
    node.bound = Score{lo};
    this->list_children(state, masks().gravity ? moves : without_dominated(moves, node), node);
  }

  /// Orders the cells by the live sets through them. A set counts for more the fewer cells it
  /// lacks.
  void order(const State& /*state*/, Score /*threshold*/, Node& node) const {
    if (node.count == 1) return;
    B moves{};
    std::array<int, kCells> worth;
    for (const auto& child : std::span(node.children).first(node.count)) {
      put(moves, child.cell);
      worth[child.cell] = 0;
    }
    const auto add = [&](const Live& live, const Worths& worths) {
      for (const Lack& lack : live.lacks) {
        const int each = worths[std::min<std::size_t>(lack.size, worths.size()) - 1];
        for (const int cell : Each(lack.cells & moves)) worth[cell] += each;
      }
    };
    add(node.mine, kOwnWorths);
    add(node.theirs, kTheirWorths);
    const int sign = masks().misere ? -1 : 1;
    for (auto& child : std::span(node.children).first(node.count))
      child.priority = static_cast<std::int16_t>(sign * std::min(worth[child.cell], kMostWorth));
  }

 private:
  using Base::masks;

  /// Indexed by the number of cells that a set lacks, from one on.
  using Worths = std::array<int, 6>;
  static constexpr Worths kOwnWorths{64, 24, 8, 4, 2, 1};
  static constexpr Worths kTheirWorths{64, 16, 8, 4, 2, 1};
  static constexpr int kMostWorth = 30'000;

  static constexpr int kNever = 2 * kLarge;
  static constexpr int kCertain = 1 << 16;
  /// A set's weight, which halves with each cell that the set lacks, rounded up.
  static int chance(int size) { return kCertain >> std::min(size, 16); }

  void scan(const State& state, int side, Live& live) const {
    const std::vector<B>& sets = masks().goals[side].sets;
    if (live.room.size() < sets.size()) live.room.resize(sets.size());
    const B own = state.stones[side];
    const B other = state.stones[1 - side];
    Lack* const room = live.room.data();
    const int stones = masks().stones_left(state, side);
    std::size_t count = 0;
    int shortest = kNever;
    int potential = 0;
    B last_cells{};
    for (std::size_t first = 0; first < sets.size(); first += kSetsInAWord) {
      for (const int index : Each(masks().unblocked(side, first, other))) {
        const B cells = sets[first + index] & ~own;
        const int size = ones(cells);
        if (size > stones) continue;
        room[count++] = {cells, size};
        shortest = std::min(shortest, size);
        potential += chance(size);
        last_cells |= cells & -static_cast<B>(size == 1);
      }
    }
    live.lacks = {room, count};
    live.shortest = shortest;
    live.last_cells = last_cells;
    live.potential = potential;
  }

  /// Whether the sides place one stone each from here on.
  [[nodiscard]] bool alternate(const State& state) const {
    return state.left == 1 && masks().turn == 1;
  }

  /// A set that lacks no more than a turn's stones wins, or must be blocked. The order within a
  /// turn that does not win is free, so the block may as well come first. Gravity fixes that order.
  B long_turn_moves(const State& state, B moves, Node& node) const {
    if (masks().gravity || masks().misere) return moves;
    const auto shortest = [](const Live& live) {
      return std::ranges::find(live.lacks, live.shortest, &Lack::size)->cells;
    };
    if (node.mine.shortest <= state.left) {
      this->settle(node, 1, shortest(node.mine));
      return {};
    }
    if (node.theirs.shortest > masks().turn) return moves;
    if (state.left > 1) return shortest(node.theirs);
    for (const Lack& lack : node.theirs.lacks) {
      if (lack.size <= masks().turn) moves &= lack.cells;
    }
    if (none(moves)) this->settle(node, -1, shortest(node.theirs));
    return moves;
  }

  /// What every safe move attains, and what none exceeds: a side needs a stone for each cell of its
  /// shortest set, and after a safe move the first of them does not end the game.
  [[nodiscard]] std::pair<int, int> limits(const State& state, const Node& node) const {
    const Masks<B>& rules = masks();
    int mine = node.mine.lacks.empty() ? 0 : 1;
    int theirs = node.theirs.lacks.empty() ? 0 : 1;
    if (alternate(state)) {
      mine = rules.win_at(state.ply + (2 * std::max(node.mine.shortest, 2)) - 1);
      theirs = rules.win_at(state.ply + (2 * std::max(node.theirs.shortest, rules.misere ? 1 : 2)));
    }
    if (rules.misere) return {-mine, theirs};
    // The mover's own stone comes first, and at most doubles its potential.
    return {-theirs, blocks_all(state, 2 * node.mine.potential) ? 0 : mine};
  }

  /// Erdos and Selfridge: a blocker that moves first, and always takes the heaviest cell, removes
  /// at least the potential that the next stone adds. A whole set would be `kCertain` by itself.
  [[nodiscard]] bool blocks_all(const State& state, int potential) const {
    return potential < kCertain && alternate(state) && !masks().gravity && !masks().misere;
  }

  [[nodiscard]] static B heaviest(const State& state, const Live& live) {
    std::array<int, kCells> weights{};
    int best = lowest(state.open);
    for (const Lack& lack : live.lacks) {
      for (const int cell : Each(lack.cells)) {
        weights[cell] += chance(lack.size);
        if (weights[cell] > weights[best]) best = cell;
      }
    }
    return only<B>(best);
  }

  /// A cell stands in for another if it lies in every live set that the other does.
  [[nodiscard]] B without_dominated(B moves, const Node& node) const {
    std::array<B, kCells> common;
    for (const int cell : Each(moves)) common[cell] = moves;
    for (const Live* live : {&node.mine, &node.theirs}) {
      for (const Lack& lack : live->lacks) {
        for (const int cell : Each(lack.cells & moves)) common[cell] &= lack.cells;
      }
    }
    return this->undominated(moves, [&](int cell) { return common[cell]; }, [](int, int) {});
  }
};

}  // namespace firstmove::rule_based
