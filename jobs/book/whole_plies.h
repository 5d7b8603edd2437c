// Makes a book from every position of the first plies.
#pragma once

#include "jobs/book/book_work.h"

namespace firstmove::jobs {

/// It solves the whole last ply, and backs the results up. Searches that share their tables are so
/// cheap that measuring each position would cost far more. So it measures a sample of each *class*,
/// the positions of one ply with the same result, and takes or leaves a class whole.
///
/// The settings must limit the plies. Throws InputError if those hold too many positions, or if the
/// game's positions repeat.
BookContents make_book_of_whole_plies(const BookWork& work, const Position& root);

}  // namespace firstmove::jobs
