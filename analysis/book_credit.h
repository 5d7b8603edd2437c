// Says which parts of a searched verdict came from a book.
#pragma once

#include "analysis/verdict.h"
#include "solver/knowledge.h"

namespace firstmove::analysis {

/// Gives Basis::book to the position and to each move whose winner `in_book` tells, unless the
/// rules alone do. `in_book` gives a position's fact by the rules and the books.
void credit_books(const Game& game, const Game::Lookup& in_book, Verdict& verdict);

inline void credit_books(const Game& game, const Knowledge& knowledge, Verdict& verdict) {
  credit_books(
      game, [&](const Position& position) { return knowledge.look_up(position, Basis::book); },
      verdict);
}

}  // namespace firstmove::analysis
