// Judges a Connect6 position by shapes: each stone's line in each direction is one of nine.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/games/connect/board.h"
#include "solver/games/connect/play/weights.h"

namespace firstmove::connect {

/// A shape is named for the most stones in an open road through the stone. A four or a five is live
/// if it takes two stones to stop. A two or a three is live if one more stone makes a live shape of
/// the next size. The first eight are the classes of the weights. A six ends the game.
enum class Pattern : std::uint8_t {
  sleeping_two,
  live_two,
  sleeping_three,
  live_three,
  sleeping_four,
  live_four,
  sleeping_five,
  live_five,
  six,
  none,
};

class PatternEvaluator {
 public:
  static constexpr int kUsedClasses = kClasses;

  explicit PatternEvaluator(const Weights& weights);

  [[nodiscard]] const Weights& weights() const { return weights_; }

  /// What placing a stone on `cell` would gain.
  [[nodiscard]] Gain gain(const Board& board, Side side, Cell cell) const;
  [[nodiscard]] int point(const Board& board, Side side, Cell cell) const;

  /// The shape that a stone at `place` is in, or would be. Places off the line must be `closed`.
  [[nodiscard]] Pattern shape_at(std::uint32_t own, std::uint32_t closed, int place) const;

 private:
  [[nodiscard]] int line_value(std::uint32_t own, std::uint32_t closed) const;

  Weights weights_;
  /// Indexed by shape.
  std::array<int, kClasses + 2> values_{};
  std::array<int, kClasses + 2> points_{};
  /// The ten neighbours of a stone along a line, as a number in base three, give its shape.
  const std::vector<Pattern>& shapes_;
};

}  // namespace firstmove::connect
