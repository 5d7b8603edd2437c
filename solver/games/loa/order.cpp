#include "solver/games/loa/order.h"

#include <algorithm>
#include <cstdlib>

namespace firstmove::loa {
namespace {

/// Distances are in such parts of a square.
constexpr int kGrain = 16;
/// A capture nearer than this to the middle of the other side's pieces is a gain.
constexpr int kCore = 3 * kGrain;

class Centre {
 public:
  explicit Centre(Squares pieces) {
    int count = 0;
    for (; pieces != 0; pieces &= pieces - 1, ++count) {
      x_ += kGrain * (std::countr_zero(pieces) % kStride);
      y_ += kGrain * (std::countr_zero(pieces) / kStride);
    }
    x_ /= std::max(count, 1);
    y_ /= std::max(count, 1);
  }

  [[nodiscard]] int distance(int square) const {
    const int across = std::abs((kGrain * (square % kStride)) - x_);
    const int along = std::abs((kGrain * (square / kStride)) - y_);
    return std::max(across, along) + (std::min(across, along) / 2);
  }

 private:
  int x_ = 0;
  int y_ = 0;
};

}  // namespace

MoveList ordered_moves(const Rules& rules, Pieces pieces) {
  constexpr int kMoves = 4096;
  constexpr int kOffset = 1024;
  MoveList moves = rules.moves(pieces);
  const Centre own(pieces.own);
  const Centre other(pieces.other);
  // While they are sorted, the moves have their costs in the bits above them.
  for (Move& move : moves) {
    const int to = to_of(move);
    int cost = kOffset + own.distance(to) - own.distance(from_of(move)) + (other.distance(to) / 4);
    if ((pieces.other & bit(to)) != 0) cost += other.distance(to) - kCore;
    move = static_cast<Move>((cost * kMoves) + static_cast<int>(move));
  }
  std::ranges::sort(moves);
  for (Move& move : moves) move = static_cast<Move>(static_cast<int>(move) % kMoves);
  return moves;
}

}  // namespace firstmove::loa
