#include "solver/core/fact.h"

#include <algorithm>

#include "solver/core/disagreement.h"

namespace firstmove {

std::string text_of(Interval bounds) {
  return "[" + std::to_string(bounds.lo.value()) + ", " + std::to_string(bounds.hi.value()) + "]";
}

bool merge_into(Fact& known, const Fact& news) {
  if (intersect(known.bounds, news.bounds).empty()) {
    throw Disagreement("two proofs put one position's score in " + text_of(known.bounds) +
                           " and in " + text_of(news.bounds) + ", which means a bug or bad memory",
                       known, news);
  }
  const bool raises = news.bounds.lo > known.bounds.lo;
  const bool lowers = news.bounds.hi < known.bounds.hi;
  const bool names_move = news.bounds.lo == known.bounds.lo && news.move && !known.move;
  if (raises) {
    known.bounds.lo = news.bounds.lo;
    known.lo_run = news.lo_run;
  }
  if (raises || names_move) known.move = news.move;
  if (lowers) {
    known.bounds.hi = news.bounds.hi;
    known.hi_run = news.hi_run;
  }
  if (raises || lowers) {
    known.work = std::max(known.work, news.work);
    if (!news.witness.empty()) known.witness = news.witness;
  }
  return raises || lowers || names_move;
}

}  // namespace firstmove
