// Plain alpha-beta on the plain board, for positions with too many empty cells for minimax. It
// shares no code with solver/, and knows nothing but the rules.
#pragma once

#include <string>
#include <unordered_map>

#include "tests/support/plain_connect4.h"

namespace firstmove::testing {

/// Remembers what it has proven, so use one for each size.
class Oracle {
 public:
  /// Whether the side to move scores at least `threshold`.
  bool reaches(PlainBoard board, int threshold);
  /// Whether a move scores at least `threshold` for the side that makes it.
  bool move_reaches(PlainBoard board, int column, int threshold);
  int score(const PlainBoard& board);

 private:
  struct Bounds {
    int lo = -1000;
    int hi = 1000;
  };

  bool search(PlainBoard& board, int threshold);

  std::unordered_map<std::string, Bounds> known_;
};

}  // namespace firstmove::testing
