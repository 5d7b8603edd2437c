#include "analysis/book_credit.h"

namespace firstmove::analysis {

void credit_books(const Game& game, const Game::Lookup& in_book, Verdict& verdict) {
  const auto told = [&](const Position& position) {
    return in_book(position).bounds.settles(Precision::value) &&
           !game.limits(position).settles(Precision::value);
  };
  const Position& position = verdict.line.position;
  if (verdict.winner != Winner::unknown && told(position)) verdict.basis = Basis::book;
  for (MoveResult& result : verdict.results) {
    if (result.winner != Winner::unknown && told(game.play(position, result.move)))
      result.basis = Basis::book;
  }
}

}  // namespace firstmove::analysis
