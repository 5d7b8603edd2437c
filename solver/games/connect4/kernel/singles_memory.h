// One thread's cache of results of the singles game.
//
// The game does not see how far the closed columns have been played, so its positions come again:
// by another order of answers, below a node where it failed, and after every pair of moves in a
// closed column.
#pragma once

#include "solver/games/connect4/kernel/lanes.h"

namespace firstmove::connect4::FIRSTMOVE_ISA {

/// Looks up and records the result of one position of the singles game.
template <class C>
class SinglesLookup {
 public:
  using Bits = typename C::Bits;

  /// `cells` are the follower's stones and claims. `marks` are the singles, and the claims that it
  /// must keep. `goal` tells apart the things that it may play for.
  SinglesLookup(SinglesNotes<C>& notes, Bits cells, Bits marks, int goal)
      : cells_(cells), marks_(marks), goal_(goal), note_(notes[index()]) {}

  /// A strategy that held still holds when some of its claimed cells have become stones: play in
  /// the closed columns has only gone further, which the strategy allowed for. An answer may then
  /// complete a line outside `goal`, which the search would not count. But the line within `goal`
  /// is not yet full, so that win is in time.
  [[nodiscard]] bool held(Bits stones) const {
    return matches() && note_.held && (note_.means & ~stones) == 0;
  }

  /// More stones seldom help unless they make a threat. This test is only a guess, which is safe
  /// because a failed singles game proves nothing.
  [[nodiscard]] bool failed(Bits threats) const {
    return matches() && !note_.held && (threats & ~note_.means) == 0;
  }

  void note_held(Bits stones) { note_ = {cells_, marks_, stones, goal_, true}; }
  void note_failed(Bits threats) { note_ = {cells_, marks_, threats, goal_, false}; }

 private:
  [[nodiscard]] bool matches() const {
    return ((note_.cells ^ cells_) | (note_.marks ^ marks_)) == 0 && note_.goal == goal_;
  }

  [[nodiscard]] std::size_t index() const {
    const std::uint64_t mixed =
        (one_word(cells_) * 0xa0761d6478bd642fULL) ^ (one_word(marks_) * 0x8ebc6af09c88c6e3ULL);
    return (((mixed ^ (mixed >> 32U)) + goal_) * 0xe7037ed1a0b428dbULL) >> (64 - kSinglesNoteBits);
  }

  static std::uint64_t one_word(Bits bits) {
    const auto low = static_cast<std::uint64_t>(bits);
    if constexpr (C::kWords == 1) return low;
    return low + (static_cast<std::uint64_t>(__uint128_t{bits} >> 64U) * 0x9e3779b97f4a7c15ULL);
  }

  Bits cells_;
  Bits marks_;
  int goal_;
  SinglesNote<C>& note_;
};

}  // namespace firstmove::connect4::FIRSTMOVE_ISA
