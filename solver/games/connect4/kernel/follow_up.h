// What a side is sure of if, from now on, it only answers its enemy's moves.
//
// The enemy is to move, and the follower pairs off the empty cells. In each column, from the top
// down, it pairs every cell with the one below, and answers the lower with the upper: Allis's
// Claimeven. That leaves single the playable cell of each column with an odd number of empty
// cells. It answers a single with any other single, and we count them all as the enemy's.
//
//     .   F   F       F goes to the follower, e to the enemy
//     .   e   e
//     .   e   F       the middle column has a single
//     .   X   e
//
// With an even number of empty cells, the singles are even in number, so there is always an answer.
// With an odd number, the follower needs a threat that is neither on a top cell nor playable:
// Allis's odd threat. It pairs that column from the threat down instead. That adds or removes one
// single, and the column never fills, since the follower wins on reaching the threat.
#pragma once

#include "solver/games/connect4/kernel/grid.h"

namespace firstmove::connect4::FIRSTMOVE_ISA {

template <class C>
struct FollowUp {
  /// The cells of the enemy's lines that survive. With none, the enemy cannot win.
  Boards<C> unrefuted;
  /// The starts of the follower's lines. With one, and nothing unrefuted, the follower wins.
  Boards<C> lines;
  /// The follower's cells, and those of them that it would win by.
  Boards<C> cells;
  Boards<C> threats;
};

/// The empty cells that the follower is sure to get, or none if the cells cannot be paired.
template <class C, class V = Boards<C>>
V claimed_cells(const Grid<C>& grid, V filled, V threats, bool even_empties) {
  const V later = grid.board() & ~(filled | grid.playable(filled));
  if (even_empties) return later & grid.top_cells();
  const V odd_threats = threats & later & ~grid.top_cells();
  const V first = lowest(odd_threats);
  return later & (grid.top_cells() ^ grid.columns_of(first)) & where_any(first);
}

/// `own` and `threats` are the follower's.
template <class C, class V = Boards<C>>
FollowUp<C> follow_up(const Grid<C>& grid, V own, V filled, V threats, bool even_empties) {
  const V claimed = claimed_cells(grid, filled, threats, even_empties);
  FollowUp<C> result{
      .unrefuted = {}, .lines = {}, .cells = own | claimed, .threats = threats & claimed};
  // The game ends at a threat of the follower's, so the enemy never plays above one.
  const V enemy = grid.board() & ~(result.cells | grid.above(result.threats));
  result.unrefuted = grid.cover(grid.starts(enemy, Grid<C>::kUp), Grid<C>::kUp);
  for (const int step : grid.sideways()) {
    // An enemy line straight above a line of the follower's has a cell over each of its cells, so
    // the follower's is complete first: Allis's Aftereven.
    const V lines = grid.starts(result.cells, step);
    result.lines = result.lines | lines;
    result.unrefuted =
        result.unrefuted | grid.cover(grid.starts(enemy, step) & ~grid.above(lines), step);
  }
  return result;
}

/// The least number of cells that stay empty in a win with this score.
inline int spare_cells(int score) { return 2 * (score - 1); }

/// The cells that stay empty if the follower has these claimed threats, at least. Nothing above any
/// of them is ever played. Only one is reached, so each of the others leaves its own cell empty
/// too, and the one that it is paired with.
template <class C, class V>
auto unplayed_cells(const Grid<C, V>& grid, V threats) {
  const V beyond = grid.above(threats);
  const auto lowest_threats = count_cells(threats & ~beyond);
  return count_cells(beyond) + lowest_threats + lowest_threats - 2;
}

/// All but the top `spare` rows. A line here is complete before the cells above it are played.
template <class C, class V>
V low_rows(const Grid<C, V>& grid, int spare) {
  return (grid.guard() >> spare) - grid.bottom();
}

/// Among the lanes in which the follower wins, those in which it scores at least `score`. The score
/// must be more than 1.
template <class C, class V = Boards<C>>
LaneSet wins_in_time(const Grid<C>& grid, const FollowUp<C>& follow, int score) {
  const int spare = spare_cells(score);
  LaneSet lanes = occupied_lanes(Words(SignedWords(unplayed_cells(grid, follow.threats)) >= spare));
  if (spare < grid.geometry().shape.height) {
    const V low = follow.cells & low_rows(grid, spare);
    for (const int step : grid.sideways()) lanes |= occupied_lanes(grid.starts(low, step));
  }
  return lanes;
}

}  // namespace firstmove::connect4::FIRSTMOVE_ISA
