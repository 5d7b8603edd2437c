// Judges a position and all its children at once.
#pragma once

#include "solver/games/connect4/kernel/folding.h"
#include "solver/games/connect4/kernel/follow_up.h"

namespace firstmove::connect4::FIRSTMOVE_ISA {

template <class Bits>
Bits lowest(Bits bits) {
  return bits & -bits;
}

template <class C>
void settle(Node<C>& node, int bound, typename C::Bits moves) {
  node.count = 0;
  node.bound = bound;
  node.settling_move = lowest(moves);
}

/// Settles what the next two plies or the number of empty cells decide, and then returns nothing.
/// Otherwise returns the moves that do not lose at once.
template <class C>
typename C::Bits safe_moves(const Geometry<C>& g, const State<C>& state, int threshold,
                            Node<C>& node) {
  using Bits = typename C::Bits;
  const Bits playable = (state.filled + g.bottom) & g.board;
  if (const Bits wins = playable & state.mover_threats; wins != 0) {
    settle(node, win_score(g.cells, state.ply + 1), wins);
    return 0;
  }
  // A playable enemy threat must be blocked, two cannot be, and a move below one makes it playable.
  const Bits blocks = playable & state.waiter_threats;
  const Bits moves = blocks != 0 ? blocks : playable;
  const Bits safe = blocks == lowest(blocks) ? moves & ~(state.waiter_threats >> 1U) : 0;
  settle(node, -win_score(g.cells, state.ply + 2), moves);
  if (safe == 0) return 0;

  const int worst = -win_score(g.cells, state.ply + 4);
  const int best = win_score(g.cells, state.ply + 3);
  if (threshold > worst && threshold <= best) return safe;
  settle(node, threshold <= worst ? worst : best, safe);
  return 0;
}

/// The lanes in which every reply lets the side with these threats win at once.
template <class C, class V = Boards<C>>
LaneSet unanswerable(const Grid<C>& grid, V filled, V threats) {
  const V playable = grid.playable(filled);
  const V blocks = playable & threats;
  const V replies = blocks | (playable & ~where_any(blocks));
  const V second_block = blocks & (blocks - spread(typename C::Bits{1}));
  return empty_lanes(replies & ~(threats >> 1) & ~where_any(second_block));
}

/// Moves the lowest cells of `moves` into lanes, one each, and counts them in `count`.
template <class C>
Boards<C> take_moves(typename C::Bits& moves, int& count) {
  Boards<C> lanes{};
  for (int index = 0; index < kLanes; ++index) {
    count += moves != 0 ? 1 : 0;
    set_lane(lanes, index, lowest(moves));
    moves &= moves - 1;
  }
  return lanes;
}

template <class C>
[[gnu::flatten]] void expand(const Geometry<C>& g, const State<C>& state, int threshold,
                             Node<C>& node) {
  using V = Boards<C>;
  typename C::Bits left = safe_moves(g, state, threshold, node);
  if (left == 0) return;
  const Grid<C> grid(g);
  const int fastest = win_score(g.cells, state.ply + 3);
  const bool even_empties = (g.cells - state.ply - 1) % 2 == 0;

  // 1. Look for a child that needs no search.
  int count = 0;
  while (left != 0) {
    const int first = count;
    const V moves = take_moves<C>(left, count);
    const LaneSet used = occupied_lanes(moves);
    const auto settle_by = [&](LaneSet lanes, int bound) {
      settle(node, bound, lane(moves, __builtin_ctz(lanes)));
    };
    const V own = spread(state.mover) | moves;
    const V filled = spread(state.filled) | moves;
    const V threats = grid.threats(own, grid.board() & ~filled);
    if (const LaneSet wins = used & unanswerable(grid, filled, threats); wins != 0) {
      return settle_by(wins, fastest);
    }
    const FollowUp<C> follow = follow_up(grid, own, filled, threats, even_empties);
    if (const LaneSet safe = used & empty_lanes(follow.unrefuted); safe != 0) {
      LaneSet wins = safe & occupied_lanes(follow.lines);
      if (wins != 0 && threshold > 1) wins &= wins_in_time(grid, follow, threshold);
      if (wins != 0) return settle_by(wins, threshold > 1 ? threshold : 1);
      if (threshold <= 0) return settle_by(safe, 0);
    }
    store(node.moves, first, moves);
    store(node.own_threats, first, threats);
    store(node.unrefuted, first, follow.unrefuted);
  }
  // No move wins with the next stone but one.
  if (threshold == fastest) return settle(node, fastest - 1, node.settling_move);

  // 2. There is none, so name them all for the table.
  for (int first = 0; first < count; first += kLanes) {
    const V moves = load(node.moves, first);
    const Folding<C> folding =
        fold(grid, spread(state.mover) | moves, spread(state.filled) | moves, state.ply + 1);
    store(node.keys, first, folding.key);
    store(node.own_live, first, folding.own_live);
    store(node.enemy_live, first, folding.enemy_live);
  }
  node.count = count;
}

}  // namespace firstmove::connect4::FIRSTMOVE_ISA
