// Finds the costly positions below a root, has the workers solve them, and gathers their facts.
#pragma once

#include "jobs/book/book_work.h"

namespace firstmove::jobs {

/// It goes down ply by ply. Each position is measured, and the children of the costly ones are
/// examined next. Then it goes up: a costly position's score follows from its children's, so only
/// the costly positions of the last ply allowed need long searches.
///
/// After a stop it returns all that is known, by this run or by earlier runs.
BookContents make_book(const BookWork& work, const Position& root);

}  // namespace firstmove::jobs
