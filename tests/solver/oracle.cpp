#include "tests/solver/oracle.h"

namespace firstmove::testing {

bool Oracle::reaches(PlainBoard board, int threshold) { return search(board, threshold); }

bool Oracle::move_reaches(PlainBoard board, int column, int threshold) {
  board.play(column);
  return !search(board, 1 - threshold);
}

int Oracle::score(const PlainBoard& board) {
  int score = 1 + (board.empty_cells() / 2);
  while (!reaches(board, score)) --score;
  return score;
}

bool Oracle::search(PlainBoard& board, int threshold) {
  const int empties = board.empty_cells();
  if (board.won()) return -(1 + (empties / 2)) >= threshold;
  if (empties == 0) return 0 >= threshold;
  // Nobody wins sooner than with their next stone.
  if (threshold > (empties + 1) / 2) return false;
  if (threshold <= -(empties / 2)) return true;
  if (can_win_at_once(board)) return true;
  Bounds& bounds = known_[board.cells()];
  for (int tried = 0; bounds.lo < threshold && threshold <= bounds.hi; ++tried) {
    if (tried == board.width()) {
      bounds.hi = threshold - 1;
      break;
    }
    // From the middle outwards.
    const int column = (board.width() / 2) + (tried % 2 == 0 ? tried / 2 : -(tried + 1) / 2);
    if (!board.has_room(column)) continue;
    board.play(column);
    if (!search(board, 1 - threshold)) bounds.lo = threshold;
    board.undo();
  }
  return bounds.lo >= threshold;
}

}  // namespace firstmove::testing
