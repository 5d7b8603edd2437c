// Scores, intervals of scores, and the only ways to change their point of view.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <string_view>

namespace firstmove {

enum class Side : std::uint8_t { first, second };

constexpr Side other(Side side) { return side == Side::first ? Side::second : Side::first; }

/// Who wins with perfect play, whoever is to move.
enum class Winner : std::uint8_t { unknown, first, second, draw };

/// What a move does to the side to move. It stays after the first stone of a two-stone turn.
enum class Turn : std::uint8_t { passes, stays };

/// How much of a position's score is wanted: only who wins, or the exact score.
enum class Precision : std::uint8_t { value, exact };

/// A result for the side to move: positive wins, zero draws, and higher is better.
/// It has no minus sign and is no integer, so it changes sides only through `across`.
class Score {
 public:
  constexpr Score() = default;
  constexpr explicit Score(int value) : value_(value) {}

  [[nodiscard]] constexpr int value() const { return value_; }
  [[nodiscard]] constexpr Score above() const { return Score{value_ + 1}; }
  [[nodiscard]] constexpr Score below() const { return Score{value_ - 1}; }

  friend constexpr auto operator<=>(Score, Score) = default;

 private:
  int value_ = 0;
};

inline constexpr Score kDraw{0};
inline constexpr Score kSlowestWin{1};
/// Beyond the scores of every game.
inline constexpr Score kLowestScore{-127};
inline constexpr Score kHighestScore{127};

/// What is proven of a score: `lo <= score <= hi`. By default, nothing.
struct Interval {
  Score lo = kLowestScore;
  Score hi = kHighestScore;

  [[nodiscard]] constexpr bool empty() const { return lo > hi; }
  [[nodiscard]] constexpr bool exact() const { return lo == hi; }

  /// Whether this answers "is the score at least `threshold`?".
  [[nodiscard]] constexpr bool settles(Score threshold) const {
    return lo >= threshold || hi < threshold;
  }

  [[nodiscard]] constexpr bool settles(Precision precision) const {
    return exact() || (precision == Precision::value && (lo > kDraw || hi < kDraw));
  }

  /// The end that answers a question which this interval settles.
  [[nodiscard]] constexpr Score bound_for(Score threshold) const {
    return lo >= threshold ? lo : hi;
  }

  friend constexpr bool operator==(Interval, Interval) = default;
};

constexpr Interval intersect(Interval a, Interval b) {
  return {std::max(a.lo, b.lo), std::min(a.hi, b.hi)};
}

/// The meaning of a search's result: a lower bound if it reaches the threshold, else an upper one.
constexpr Interval interval_of(Score bound, Score threshold) {
  return bound >= threshold ? Interval{bound, kHighestScore} : Interval{kLowestScore, bound};
}

/// The same score, seen from the other end of a move.
constexpr Score across(Turn turn, Score score) {
  return turn == Turn::stays ? score : Score{-score.value()};
}

constexpr Interval across(Turn turn, Interval bounds) {
  return turn == Turn::stays ? bounds : Interval{across(turn, bounds.hi), across(turn, bounds.lo)};
}

/// The threshold to ask a child, so that its answer tells whether the move reaches `threshold`.
constexpr Score child_threshold(Turn turn, Score threshold) {
  return turn == Turn::stays ? threshold : across(turn, threshold).above();
}

constexpr Winner winner_of(Interval bounds, Side to_move) {
  if (!bounds.settles(Precision::value)) return Winner::unknown;
  if (bounds.lo == kDraw) return Winner::draw;
  return (bounds.lo > kDraw) == (to_move == Side::first) ? Winner::first : Winner::second;
}

constexpr Winner winner_for(Side side) {
  return side == Side::first ? Winner::first : Winner::second;
}

constexpr std::string_view name_of(Side side) { return side == Side::first ? "first" : "second"; }

constexpr std::string_view name_of(Winner winner) {
  switch (winner) {
    case Winner::first: return "first";
    case Winner::second: return "second";
    case Winner::draw: return "draw";
    case Winner::unknown: break;
  }
  return "unknown";
}

}  // namespace firstmove
