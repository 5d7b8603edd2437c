// A game with the value before and after each move, its mistakes, and its only-moves.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/verdict.h"

namespace firstmove::analysis {

struct Remark {
  /// Whether the move made the mover's result worse.
  bool mistake = false;
  /// After a mistake: the moves that keep the result.
  std::vector<Move> better{};
  /// Whether there may be more of them, since the position is open-ended.
  bool partial = false;
  /// Whether it is the only one of several moves to keep a win or a draw.
  bool only = false;
  /// Whether all of this is proven.
  bool settled = false;
  /// After a mistake: play to the end of the game that begins with a better move, and the play that
  /// follows the mistake. The move by which the game was lost has a refutation too.
  std::vector<Move> better_line{};
  std::vector<Move> refutation{};
};

/// A record's players, result and comments. The text may be anyone's.
struct Caption {
  std::array<std::string, 2> players{};
  std::string result{};
  /// Keyed by how many words of `Game::literary` come before the comment.
  std::map<std::size_t, std::string> comments{};
};

struct Annotation {
  Precision precision = Precision::value;
  /// A verdict for the start, and one after each move.
  std::vector<Verdict> positions{};
  /// A remark for each move.
  std::vector<Remark> remarks{};
  Work nodes = 0;
  double seconds = 0;
  Caption caption{};
  /// Whether any of it may rest on imported facts.
  bool imported = false;
  /// Whether the game has a swap, so that its first two moves are judged under the swap rule.
  bool swap_rule = false;
  /// The number of the move, from 1, after which every position is proven lost for the side that
  /// has lost at the end. Zero if the start is.
  std::optional<std::size_t> lost_by{};
  /// Whether a stop has left a mistake without its lines.
  bool lacks_lines = false;
  /// Whether forecasts were asked for. They are in `positions`.
  bool forecasts = false;

  [[nodiscard]] bool complete() const;
};

/// Works back from the end, so that an oracle that stops leaves only the opening unknown.
Annotation annotate(const Game& game, Oracle& oracle, const Line& line, Precision precision);

/// Only the first part of that: who wins, back to the first position that the oracle cannot answer,
/// and the lines. Judging one move can cost far more than all of this, so a caller with little time
/// does this first. `annotate` then finds the results in the oracle.
void trace_results(const Game& game, Oracle& oracle, const Line& line);

}  // namespace firstmove::analysis
