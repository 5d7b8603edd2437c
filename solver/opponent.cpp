#include "solver/opponent.h"

#include <optional>
#include <utility>

#include "solver/core/uniform.h"

namespace firstmove {
namespace {

constexpr std::size_t kFewMoves = 25;

/// The first move, in a random order, that is proven to reach the threshold or, if not `reaching`,
/// to fall short of it.
std::optional<Move> any_move(const Game& game, Oracle& oracle, const Question& question,
                             bool reaching, std::mt19937_64& order) {
  for (std::vector<Move> moves = game.legal_moves(question.position); !moves.empty();
       moves.pop_back()) {
    std::swap(moves[order() % moves.size()], moves.back());
    const Position child = game.play(question.position, moves.back());
    const Turn turn = turn_between(game, question.position, child);
    const Question asked{child, child_threshold(turn, question.threshold)};
    Interval bounds = game.limits(child);
    if (!bounds.settles(asked.threshold)) bounds = oracle.decide({&asked, 1}).front().fact.bounds;
    bounds = across(turn, bounds);
    if (reaching ? bounds.lo >= question.threshold : bounds.hi < question.threshold)
      return moves.back();
  }
  return std::nullopt;
}

}  // namespace

Choice choose_move(const Game& game, Oracle& oracle, const Position& position, double error_rate,
                   std::mt19937_64& random) {
  // Two numbers are drawn whatever happens, so that one move's search does not change the next.
  const bool errs = uniform(random) < error_rate;
  std::mt19937_64 order(random());

  const Fact fact = oracle.answer({&position, 1}, Precision::exact).front().fact;
  const Score lo = fact.bounds.lo;
  const bool solved = fact.bounds.settles(Precision::value);
  if (errs && solved && lo >= kDraw) {
    if (const auto move =
            any_move(game, oracle, {position, std::min(lo, kSlowestWin)}, false, order))
      return {*move, Choice::Kind::mistake};
  }

  const Choice::Kind kind = solved ? Choice::Kind::best : Choice::Kind::guess;
  if (lo == game.limits(position).lo || (!solved && lo < kDraw))
    return {fact.move ? *fact.move : game.stubborn_move(position), kind};
  // Where positions repeat, a move that keeps a win need not bring it nearer, as a proof's does.
  const Traits traits = game.traits();
  const bool varies =
      fact.bounds.exact() && !traits.repeats &&
      (traits.scores || (!game.wide(position) && game.legal_moves(position).size() <= kFewMoves));
  std::optional<Move> move;
  if (varies || !fact.move) move = any_move(game, oracle, {position, lo}, true, order);
  if (!move) move = fact.move;
  return move ? Choice{*move, kind} : Choice{game.stubborn_move(position), Choice::Kind::guess};
}

}  // namespace firstmove
