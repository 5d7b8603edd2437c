// What the next few plies decide, found without the table.
#pragma once

#include "solver/games/connect4/kernel/grid.h"

namespace firstmove::connect4::FIRSTMOVE_ISA {

template <class Bits>
struct Outlook {
  /// If `settled`, the moves that attain `bound`. Otherwise those that do not lose at once.
  Bits moves;
  /// If not `settled`, what the other moves score at most.
  int bound;
  bool settled;
};

/// Settles what the next two plies or the number of empty cells decide.
template <class C, class Bits = typename C::Bits>
Outlook<Bits> outlook(const Geometry<C>& g, const State<C>& state, int threshold) {
  const Bits playable = (state.filled + g.bottom) & g.board;
  if (const Bits wins = playable & state.mover_threats; wins != 0) {
    return {wins, win_score(g.cells, state.ply + 1), true};
  }
  // A playable enemy threat must be blocked, two cannot be, and a move below one makes it playable.
  const Bits blocks = playable & state.waiter_threats;
  const Bits moves = blocks != 0 ? blocks : playable;
  const Bits safe = blocks == lowest(blocks) ? moves & ~(state.waiter_threats >> 1U) : 0;
  const int lost = -win_score(g.cells, state.ply + 2);
  if (safe == 0) return {moves, lost, true};

  const int worst = -win_score(g.cells, state.ply + 4);
  const int best = win_score(g.cells, state.ply + 3);
  if (threshold <= worst) return {safe, worst, true};
  if (threshold > best) return {safe, best, true};
  return {safe, lost, false};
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

/// Moves the lowest cells of `moves` into lanes, one each.
template <class C>
Boards<C> take_moves(typename C::Bits& moves) {
  Boards<C> lanes{};
  for (int index = 0; index < kLanes; ++index) {
    set_lane(lanes, index, lowest(moves));
    moves &= moves - 1;
  }
  return lanes;
}

/// One of `moves` that reaches the threshold, or none, by a plain search. `moves` must come from an
/// outlook that is not settled.
template <class C, class Bits = typename C::Bits>
Bits search_to_horizon(const Geometry<C>& g, const State<C>& state, int threshold, Bits moves) {
  using V = Boards<C>;
  const Grid<C> grid(g);
  // With three plies left, only a move that cannot be answered wins in time.
  const bool deeper = horizon(g.cells, state.ply, threshold) > 3;
  while (moves != 0) {
    const V cells = take_moves<C>(moves);
    const LaneSet used = occupied_lanes(cells);
    const V filled = spread(state.filled) | cells;
    const V threats = grid.threats(spread(state.mover) | cells, grid.board() & ~filled);
    if (const LaneSet wins = used & unanswerable(grid, filled, threats); wins != 0) {
      return lane(cells, first_lane(wins));
    }
    for (LaneSet left = deeper ? used : 0; left != 0; left &= left - 1) {
      const Bits cell = lane(cells, first_lane(left));
      const State<C> child = after(state, cell, lane(threats, first_lane(left)));
      const int asked = 1 - threshold;
      const Outlook<Bits> next = outlook(g, child, asked);
      if (next.settled ? next.bound < asked : search_to_horizon(g, child, asked, next.moves) == 0) {
        return cell;
      }
    }
  }
  return 0;
}

}  // namespace firstmove::connect4::FIRSTMOVE_ISA
