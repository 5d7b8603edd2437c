// Judges a Connect6 position by its net winning roads: for each number of stones, a side's open
// roads with that many less the opponent's, times a weight.
#pragma once

#include "solver/games/connect/play/weights.h"
#include "solver/games/connect/proof/cell_worth.h"

namespace firstmove::connect {

class RoadEvaluator {
 public:
  /// The classes in use: roads with one to five stones.
  static constexpr int kUsedClasses = 5;

  explicit RoadEvaluator(const Weights& weights) : weights_(weights) {
    // A road is counted once in each set of "at least n stones" that holds it, so each weight is
    // the difference between two classes.
    const auto value = [&](int n) {
      return n < 1 ? 0 : weights.value[std::min(n, kUsedClasses) - 1];
    };
    const auto point = [&](int n) {
      return n < 1 ? 0 : weights.point[std::min(n, kUsedClasses) - 1];
    };
    for (int n = 0; n < kUsedClasses; ++n) {
      rise_[n] = (value(n + 1) - value(n)) - (value(n) - value(n - 1));
      point_[n] = point(n + 1) - point(n);
      held_[n] = value(n) - value(n - 1);
    }
    held_[kUsedClasses] = value(kUsedClasses) - value(kUsedClasses - 1);
  }

  [[nodiscard]] const Weights& weights() const { return weights_; }

  /// What placing a stone on `cell` would gain.
  [[nodiscard]] Gain gain(const Board& board, Side side, Cell cell) const {
    return {weigh(board, side, cell, rise_), -weigh(board, other(side), cell, held_)};
  }

  [[nodiscard]] int point(const Board& board, Side side, Cell cell) const {
    return weigh(board, side, cell, point_);
  }

 private:
  using Steps = std::array<int, kUsedClasses + 1>;

  static int weigh(const Board& board, Side side, Cell cell, const Steps& steps) {
    int sum = 0;
    for (const Crossing& crossing : board.geometry().crossings[cell]) {
      for (int n = 0; n <= kUsedClasses; ++n) {
        const int roads = roads_in(board.open(side, kUsedClasses + 1 - n, crossing.word), crossing);
        if (roads == 0) break;
        sum += steps[n] * roads;
      }
    }
    return sum;
  }

  Weights weights_;
  Steps rise_{};
  Steps point_{};
  Steps held_{};
};

}  // namespace firstmove::connect
