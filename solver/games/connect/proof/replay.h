// Plays a strategy through on a board, and says whether it wins there. Every win that the provers
// report has passed this check, so their tables, hashes and guesses can cost time but not
// soundness.
//
// The check rests on one property of these games: an extra stone never hurts its owner.
//
// Zones are not stored but recomputed, often in a mirror image of the position. So no code here may
// choose among roads or cells by their numbers.
#pragma once

#include "solver/games/connect/proof/open_replies.h"
#include "solver/games/connect/proof/winning_strategy.h"

namespace firstmove::connect {

/// The game must not be over. Each call leaves the board as it was.
class Replay {
 public:
  Replay(Board& board, Side attacker) : board_(board), attacker_(attacker) {}

  /// With the attacker to place `left` stones. A win adds to the zone, if there is one.
  bool attack(const WinningStrategy& strategy, int left, Zone* zone = nullptr);

  /// With the defender to place `left` stones, at most two. The strategy's own turn is ignored.
  bool defend(const WinningStrategy& strategy, int left, Zone* zone = nullptr);

  /// With the attacker to make a whole turn, after the defender has placed `reply`.
  bool after(const Stones& reply, const WinningStrategy& strategy, Zone* zone = nullptr);

  /// The attacker's turns so far.
  [[nodiscard]] Work steps() const { return steps_; }

 private:
  bool meet_forced_turn(const WinningStrategy& strategy, const Threats::Blocks& blocks, Zone* zone);
  bool meet_free_turn(const WinningStrategy& strategy, const Threats::Blocks& blocks, int left,
                      Zone* zone);

  Board& board_;
  Side attacker_;
  Work steps_ = 0;
};

/// The empty cells of a shortest road that the side can complete with `left` stones, or none.
Stones winning_stones(const Board& board, Side side, int left);

/// The stones that a side really places: `left`, or fewer if the board is nearly full.
int stones_to_place(const Board& board, int left);

}  // namespace firstmove::connect
