// Finds the moves that keep a result, a few at a time and for many positions at once.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "solver/oracle.h"

namespace firstmove::analysis {

/// The least score that keeps a result which is no loss.
inline Score threshold_to_keep(Winner winner) {
  return winner == Winner::draw ? kDraw : kSlowestWin;
}

/// Which of a position's moves reach a threshold.
struct Tally {
  Question question;
  /// In the order in which they are asked about.
  std::vector<Move> moves;
  std::size_t asked = 0;
  std::vector<Move> keeping{};
  /// The moves that the oracle left undecided.
  std::vector<Move> unknown{};

  [[nodiscard]] bool complete() const { return asked == moves.size(); }
};

/// A tally of every legal move, in the order in which tables list them.
Tally tally_all(const Game& game, Question question);

/// The same with the likeliest moves first, for a tally that may be broken off.
Tally tally_likeliest(const Game& game, Question question);

/// Whether no move can be refuted, and there are too many to try. Where positions repeat, what
/// makes one open-ended is only that a draw cannot be proven, and its moves are worth asking about.
inline bool is_boundless(const Game& game, const Position& position) {
  return game.open_ended(position) && !game.traits().repeats;
}

/// A tally for a boundless position: the move of its proof, which is not asked about, then the
/// `wanted` moves, and then a few likely ones.
Tally tally_few(const Game& game, Question question, Move proven, const std::vector<Move>& wanted);

/// Gathers the questions of many tallies, so that the oracle gets them together.
class Poll {
 public:
  explicit Poll(const Game& game) : game_(game) {}

  /// Adds the tally's next moves. It must stay in place until the poll is run.
  void add(Tally& tally, std::size_t count);
  /// Adds as many moves as the tally has asked about so far, and at least two. Doubling takes few
  /// rounds, and wastes little.
  void add_some(Tally& tally);

  /// Returns whether there was anything to ask.
  bool run(Oracle& oracle);

 private:
  const Game& game_;
  std::vector<Question> questions_;
  std::vector<std::pair<Tally*, Move>> askers_;
};

/// An imported fact may lack the move that attains its lower bound. This looks for one.
void find_move(const Game& game, Oracle& oracle, Fact& fact);

/// Whether a tally that is complete has found an only-move. A move that is listed for its symmetric
/// images too is none.
bool has_only_move(const Game& game, const Tally& tally);

/// For a tally of all moves whose question is known to have the answer yes. Throws Contradiction if
/// every move has fallen short.
void check_some_move_keeps(const Tally& tally);

}  // namespace firstmove::analysis
