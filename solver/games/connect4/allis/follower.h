// Plays a set of rules out, with no search.
//
// The controller takes a win if there is one. Otherwise it gives the answer that a rule demands, or
// else spares a move: any but the lower cell of a claim or of an untouched inverse.
//
// Such a spare move always exists. Leave an asset's columns aside: if they have no move to spare,
// the rest has an odd number of empty cells, as the whole board has for the second player. A column
// that waits at a Claimeven has an even number, and one that waits at an inverse an odd number.
// Conditions 2 and 4 of the compatibility table let the inverse's other column wait only at an
// inverse of the same two columns. So the waiting columns have an even number together, and some
// other column is open.
#pragma once

#include <vector>

#include "solver/games/connect4/allis/rule_set.h"

namespace firstmove::connect4::allis {

class Follower {
 public:
  Follower(const Groups& groups, const RuleSet& set);

  [[nodiscard]] const Board& board() const { return board_; }

  /// Plays the enemy's move, and the answer unless that ends the game. Returns the answer, or none.
  /// Throws Contradiction if the set leaves it no move.
  Cells answer(Cells move);

  /// Equal followers of one set play alike from here on.
  friend bool operator==(const Follower&, const Follower&) = default;

 private:
  /// Each returns the cell that its rules demand, or none, and keeps what is left of them.
  Cells answer_in_pairs(Cells move);
  Cells answer_in_inverses(Cells move);
  Cells answer_in_baseclaims(Cells move);

  [[nodiscard]] Cells spare_move() const;
  /// Plays the controller's move, and drops the pairs that it settles.
  void take(Cells cell);

  /// The controller gets one of `lower` and `partner`, and one of `third` and `lower`'s successor.
  struct Baseclaim {
    Cells lower;
    Cells partner;
    Cells third;

    friend bool operator==(const Baseclaim&, const Baseclaim&) = default;
  };

  const Groups* groups_;
  Board board_;
  /// The lower cells of stacked pairs. A pair that is in both sets is played as a claim.
  Cells claims_ = 0;
  Cells verticals_ = 0;
  /// Each has two playable cells.
  std::vector<Cells> bases_;
  /// Each has the lowest cells of two columns. `high_` has those of all Highinverses.
  std::vector<Cells> inverses_;
  Cells high_ = 0;
  std::vector<Baseclaim> baseclaims_;
  /// A Vertical that turns into a claim when the enemy takes `trigger_`.
  Cells late_claim_ = 0;
  Cells trigger_ = 0;
};

}  // namespace firstmove::connect4::allis
