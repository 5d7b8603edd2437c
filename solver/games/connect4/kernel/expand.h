// Judges a position and all its children at once.
#pragma once

#include "solver/games/connect4/kernel/folding.h"
#include "solver/games/connect4/kernel/follow_up.h"
#include "solver/games/connect4/kernel/tactics.h"

namespace firstmove::connect4::FIRSTMOVE_ISA {

/// Within this many plies of the horizon, a plain search is cheaper than keys, ordering and the
/// table. On a wide board that search grows faster, so the limit is lower there.
inline constexpr int kPlainHorizon = 7;
inline constexpr int kWidePlainHorizon = 5;
inline constexpr int kWide = 10;

template <class C>
void settle(Node<C>& node, int bound, typename C::Bits moves) {
  node.count = 0;
  node.bound = bound;
  node.settling_move = lowest(moves);
}

template <class C>
[[gnu::flatten]] void expand(const Geometry<C>& g, const State<C>& state, int threshold,
                             Node<C>& node) {
  using V = Boards<C>;
  using Bits = typename C::Bits;

  // 1. Answer from the next few plies.
  const Outlook<Bits> near = outlook(g, state, threshold);
  settle(node, near.bound, near.moves);
  if (near.settled) return;
  if (horizon(g.cells, state.ply, threshold) <=
      (g.shape.width < kWide ? kPlainHorizon : kWidePlainHorizon)) {
    const Bits move = search_to_horizon(g, state, threshold, near.moves);
    return move != 0 ? settle(node, threshold, move) : settle(node, threshold - 1, near.moves);
  }

  // 2. Look for a move that cannot be answered.
  const Grid<C> grid(g);
  const int count = count_cells(near.moves);
  Bits left = near.moves;
  for (int first = 0; first < count; first += kLanes) {
    const V moves = take_moves<C>(left);
    const V filled = spread(state.filled) | moves;
    const V threats = grid.threats(spread(state.mover) | moves, grid.board() & ~filled);
    if (const LaneSet wins = occupied_lanes(moves) & unanswerable(grid, filled, threats)) {
      return settle(node, win_score(g.cells, state.ply + 3), lane(moves, first_lane(wins)));
    }
    store(node.moves, first, moves);
    store(node.own_threats, first, threats);
  }

  // 3. Look for one after which follow-up play is enough.
  const bool even_empties = (g.cells - state.ply - 1) % 2 == 0;
  for (int first = 0; first < count; first += kLanes) {
    const V moves = load(node.moves, first);
    const FollowUp<C> follow =
        follow_up(grid, spread(state.mover) | moves, spread(state.filled) | moves,
                  load(node.own_threats, first), even_empties);
    store(node.unrefuted, first, follow.unrefuted);
    LaneSet enough = occupied_lanes(moves) & empty_lanes(follow.unrefuted);
    if (enough == 0) continue;
    const LaneSet wins = occupied_lanes(follow.lines);
    if (threshold > 0) enough &= wins;
    if (threshold > 1) enough &= wins_in_time(grid, follow, threshold);
    if (enough == 0) continue;
    const int chosen = first_lane(enough);
    const int bound = threshold > 1 ? threshold : static_cast<int>((wins >> chosen) & 1U);
    return settle(node, bound, lane(moves, chosen));
  }

  // 4. No move settles the question, so compute the keys of all children.
  for (int first = 0; first < count; first += kLanes) {
    const V moves = load(node.moves, first);
    const V fatal = load(node.own_threats, first) & spread(state.waiter_threats);
    const Folding<C> folding =
        fold(grid, spread(state.mover) | moves, spread(state.filled) | moves, fatal, state.ply + 1);
    store(node.keys, first, folding.key);
    store(node.own_live, first, folding.own_live);
    store(node.enemy_live, first, folding.enemy_live);
  }
  node.count = count;
}

}  // namespace firstmove::connect4::FIRSTMOVE_ISA
