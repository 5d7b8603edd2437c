// The values that travel through the pipeline: questions go down, facts come up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "solver/core/score.h"

namespace firstmove {

/// An exact position with its side to move, in bytes that only its game reads.
struct Position {
  std::string bytes;

  friend bool operator==(const Position&, const Position&) = default;
};

/// A move, in a numbering that only its game reads.
enum class Move : std::uint32_t {};

/// An amount of search, in nodes. Unlike time, it repeats from run to run.
using Work = std::uint64_t;

/// A run's number in the store. Zero means that the rules alone give the bound.
using RunId = std::uint32_t;

/// "Is the score of this position at least `threshold`?"
struct Question {
  Position position;
  Score threshold;

  friend bool operator==(const Question&, const Question&) = default;
};

/// What is proven about one position.
struct Fact {
  Position position{};
  Interval bounds{};
  /// A move that attains `bounds.lo`. There is none where every move does.
  std::optional<Move> move{};
  Work work = 0;
  RunId lo_run = 0;
  RunId hi_run = 0;
  /// The game's own account of the moves that the proof left out (a carrier, a zone). It is always
  /// in the frame of the folded position, and must say for itself what it proves.
  std::string witness{};

  friend bool operator==(const Fact&, const Fact&) = default;
};

/// A position whose search is unfinished. It proves nothing: it marks the way down to the facts
/// proven below it, so that a later search finds them.
struct Lead {
  Position position;
  Work work = 0;
};

/// "[-2, 5]".
std::string text_of(Interval bounds);

/// Narrows `known` by `news`, a fact about the same position, and returns whether it changed.
/// Throws Contradiction, and changes nothing, if they exclude each other.
bool merge_into(Fact& known, const Fact& news);

}  // namespace firstmove

template <>
struct std::hash<firstmove::Position> {
  std::size_t operator()(const firstmove::Position& position) const noexcept {
    return std::hash<std::string>{}(position.bytes);
  }
};

template <>
struct std::hash<firstmove::Question> {
  std::size_t operator()(const firstmove::Question& question) const noexcept {
    return std::hash<firstmove::Position>{}(question.position) +
           static_cast<std::size_t>(question.threshold.value());
  }
};
