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

/// The replies that do not let the side with these threats win at once.
template <class C, class V = Boards<C>>
V safe_replies(const Grid<C>& grid, V filled, V threats) {
  const V playable = grid.playable(filled);
  const V blocks = playable & threats;
  const V replies = blocks | (playable & ~where_any(blocks));
  const V second_block = blocks & (blocks - spread(typename C::Bits{1}));
  return replies & ~(threats >> 1) & ~where_any(second_block);
}

/// The lanes that have no such reply.
template <class C, class V = Boards<C>>
LaneSet unanswerable(const Grid<C>& grid, V filled, V threats) {
  return empty_lanes(safe_replies(grid, filled, threats));
}

/// Moves the lowest cells of `moves` into lanes, one each.
template <class C>
Boards<C> take_moves(typename C::Bits& moves) {
  // Each lane drops as many cells as its number, which is quicker than filling lanes one by one.
  Boards<C> lanes = spread(moves);
  for (int index = 1; index < kLanes; ++index) {
    Boards<C> ones{};
    for (int later = index; later < kLanes; ++later) set_lane(ones, later, typename C::Bits{1});
    lanes = lanes & (lanes - ones);
  }
  for (int index = 0; index < kLanes; ++index) moves &= moves - 1;
  return lowest(lanes);
}

/// The lanes in which the side to move, which has no playable threat, may have a move that cannot
/// be answered. In the others it has none. It is for lines of four only.
///
/// Such a move leaves only replies below threats, or else it is forcing, and makes a second threat
/// playable or has one straight above the first. So only threats matter that are playable or
/// *next*: straight above a playable cell. One that it makes in another column lies in a line of
/// two stones, the move and that threat.
template <class C, class V = Boards<C>>
LaneSet may_win_in_three(const Grid<C>& grid, V stones, V filled, V threats) {
  const V playable = grid.playable(filled);
  const V next = (playable << 1) & grid.board();
  const V below_threats = playable & (threats >> 1);
  // The moves that make a threat playable, and those that make one playable or next: so far, in
  // their own column.
  V forcing = below_threats | (playable & (next >> 1) & (stones << 1) & (stones << 2));
  V near = forcing;
  V doubles = forcing & (threats >> 2);
  for (const int step : grid.sideways()) {
    const V pairs = grid.with_two(stones, step);
    const V lines = grid.starts(stones | playable, step) & pairs;
    const V now = grid.cover(lines, step);
    const V soon = grid.cover(grid.starts(stones | playable | next, step) & pairs, step);
    doubles = doubles | grid.cover_twice(lines, step) | (soon & forcing) |
              (now & (near | where_any(below_threats)));
    forcing = forcing | now;
    near = near | soon;
  }
  // The move itself takes away at most one reply that is below no threat.
  const V safe = playable & ~((threats | near) >> 1);
  return occupied_lanes(doubles & playable) | empty_lanes(safe ^ lowest(safe));
}

/// The lanes in which one guessed reply to `moves` leaves their side no win within four more plies.
/// The other arguments are as the moves leave them, and none may be unanswerable.
template <class C, class V = Boards<C>>
LaneSet quickly_parried(const Grid<C>& grid, V moves, V stones, V filled, V threats) {
  const V safe = safe_replies(grid, filled, threats);
  const V on_top = safe & (moves << 1);
  const V reply = lowest(on_top | (safe & ~where_any(on_top)));
  return ~may_win_in_three(grid, stones, filled | reply, threats & ~reply);
}

/// One of `moves` that reaches the threshold, or none, by a plain search. `moves` must come from an
/// outlook that is not settled.
template <class C, class Bits = typename C::Bits>
Bits search_to_horizon(const Geometry<C>& g, const State<C>& state, int threshold, Bits moves) {
  using V = Boards<C>;
  const Grid<C> grid(g);
  const int plies = horizon(g.cells, state.ply, threshold);
  PerChild<C> all_cells;
  PerChild<C> all_threats;
  LaneSet open = 0;
  LaneSet forcing = 0;
  for (int first = 0; moves != 0; first += kLanes) {
    const V cells = take_moves<C>(moves);
    LaneSet used = occupied_lanes(cells);
    const V filled = spread(state.filled) | cells;
    const V stones = spread(state.mover) | cells;
    const V threats = grid.threats(stones, grid.board() & ~filled);
    if (const LaneSet wins = used & unanswerable(grid, filled, threats); wins != 0) {
      return lane(cells, first_lane(wins));
    }
    // With three plies left, only a move that cannot be answered wins in time.
    if (plies <= 3) continue;
    if (plies == 5 && C::kLine == kUsualLine) {
      used &= ~quickly_parried(grid, cells, stones, filled, threats);
    }
    store(all_cells, first, cells);
    store(all_threats, first, threats);
    open |= used << first;
    forcing |= occupied_lanes(threats & grid.playable(filled)) << first;
  }
  while (open != 0) {
    // A forcing move leaves one reply, so it has the smallest tree.
    const int index = first_lane((open & forcing) != 0 ? open & forcing : open);
    open ^= 1U << index;
    const Bits cell = bits_of(all_cells, index);
    const State<C> child = after(state, cell, bits_of(all_threats, index));
    const int asked = 1 - threshold;
    const Outlook<Bits> next = outlook(g, child, asked);
    if (next.settled ? next.bound < asked : search_to_horizon(g, child, asked, next.moves) == 0) {
      return cell;
    }
  }
  return 0;
}

}  // namespace firstmove::connect4::FIRSTMOVE_ISA
