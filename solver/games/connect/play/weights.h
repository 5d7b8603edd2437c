// The numbers of the two evaluators. fitted.h has their values.
#pragma once

#include <array>

namespace firstmove::connect {

/// A road's class is its number of stones less one. A shape's is given in pattern_evaluator.h.
inline constexpr int kClasses = 8;

struct Weights {
  /// What one road or shape of each class adds to its owner's position.
  std::array<int, kClasses> value{};
  /// What it adds to the score of a point whose stone would make that road or shape.
  std::array<int, kClasses> point{};
  /// In sixteenths: how much the mover's total counts against the other's, and how much a point's
  /// score for the opponent counts.
  int tempo = 16;
  int defence = 16;
};

/// What a stone does to the totals of its owner and of the other side.
struct Gain {
  int own = 0;
  int other = 0;
};

}  // namespace firstmove::connect
