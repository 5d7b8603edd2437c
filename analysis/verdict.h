// What a user is told about one position: who wins, how, and what each move leads to.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "solver/forecast.h"
#include "solver/game.h"
#include "solver/knowledge.h"
#include "solver/oracle.h"

namespace firstmove::analysis {

struct MoveResult {
  Move move{};
  Winner winner = Winner::unknown;
  /// For the side that makes the move, if it is exact.
  std::optional<Score> score{};
  Basis basis = Basis::untold;

  friend bool operator==(const MoveResult&, const MoveResult&) = default;
};

struct Verdict {
  Line line;
  Side to_move = Side::first;
  Winner winner = Winner::unknown;
  /// If it is exact.
  std::optional<Score> score{};
  /// Keeps the result, and the score if that is exact. An unknown or finished game has none.
  std::optional<Move> best{};
  /// The proven bounds of the score, for the side to move.
  Interval bounds{};
  /// Where the winner is unknown: a move that is proven to attain `bounds.lo`.
  std::optional<Move> holding{};
  /// One for each legal move, if they were asked for.
  std::vector<MoveResult> results{};
  /// From `best` to the end of the game, if it was asked for and all of it is known.
  std::vector<Move> main_line{};
  /// Whether the game has scores. If not, the winner is all that there is to know.
  bool scored = true;
  /// Whether any of it rests on imported facts.
  bool imported = false;
  Basis basis = Basis::untold;
  Work nodes = 0;
  double seconds = 0;
  /// The nodes that its proof took, in whichever run.
  Work work = 0;
  /// The work that went into training a guide, beside `nodes`.
  Work training = 0;
  /// Guesses where the winner is unknown, if they were asked for: one for the position, and one for
  /// each of `results` or else none at all.
  std::optional<Forecast> forecast{};
  std::vector<std::optional<Forecast>> move_forecasts{};

  /// Whether the position's own result is known to the precision.
  [[nodiscard]] bool known(Precision precision) const;
  /// Whether that of each of its moves is too.
  [[nodiscard]] bool all_known(Precision precision) const;
};

/// The oracle's fact about one position, with its best move.
Fact ask(const Game& game, Oracle& oracle, const Position& position, Precision precision);

/// One for each legal move, in order.
std::vector<Position> children_of(const Game& game, const Position& position);

/// `fact` is about the line's position.
Verdict make_verdict(const Game& game, Line line, const Fact& fact);

/// The same with the results of its moves, from the facts of `children_of` it.
Verdict make_verdict(const Game& game, Line line, Fact fact, std::span<const Fact> children);

/// Answers for positions that follow from `root`. If they may not all be solved, the root itself is
/// tried first, and the oracle keeps what it finds of that.
std::vector<Answer> answer_below(Oracle& oracle, const Position& root,
                                 std::vector<Position> positions, Precision precision);

/// Whether a fact answers for all the moves of a wide position, so that none need be asked about.
bool all_moves_lose(const Game& game, const Fact& fact);

/// Asks about a position and its children.
Verdict judge_all_moves(const Game& game, Oracle& oracle, Line line, Precision precision);

/// Throws Contradiction if the fact of the position after a verdict's best move excludes the
/// verdict.
void check_best_move(const Game& game, const Verdict& verdict, const Fact& after,
                     Precision precision);

enum class MoveChoice : std::uint8_t {
  /// The move of whichever proof is at hand, which costs the least.
  any_proven,
  /// The first that will do in the game's own order, so that the store's contents do not matter.
  /// That takes refutations of the moves before it. Where positions repeat or are boundless, there
  /// may be none, and the move is that of a proof.
  first_in_order,
};

/// Sets the verdict's main line, by asking for the best move again and again.
void add_main_line(const Game& game, Oracle& oracle, Verdict& verdict, Precision precision,
                   MoveChoice choice = MoveChoice::any_proven);

struct Explained {
  Verdict verdict;
  Explanation explanation;
};

/// The game must have an explainer.
Explained explain(const Game& game, Oracle& oracle, const Line& line, StopToken stop);

}  // namespace firstmove::analysis
