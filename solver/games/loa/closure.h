// Proves draws, where few pieces are left. It lists all the positions that can follow one, and
// works out which are won or lost. The rest are drawn, since neither side can force an end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/games/loa/rules.h"

namespace firstmove::loa {

/// Whether the positions with at most these pieces are few enough to list.
bool is_small(Variant variant, Pieces pieces);

/// It works in small steps, and keeps its results for later questions. Only one thread may use it
/// at a time.
class Closure {
 public:
  struct Solution {
    /// The plies to the end, or nothing for a draw.
    std::optional<Plies> plies;
    /// The quickest win, the slowest loss, or a move that keeps the draw.
    Move move;
  };

  explicit Closure(const Rules& rules) : rules_(rules) {}

  // The position must be small, and the game not over.

  [[nodiscard]] std::optional<Solution> solution(Pieces pieces) const;
  /// Does one step towards solving a position, and returns the work that the step took.
  Work advance(Pieces pieces);

 private:
  using Number = std::uint32_t;

  static constexpr Plies kOpen = -1;
  /// Two special nodes. One stands for all drawn games, and the other for all games that are won at
  /// once or already.
  static constexpr Number kDrawn = 0;
  static constexpr Number kWonAtOnce = 1;
  static constexpr Number kFirstNode = 2;

  void clear();
  [[nodiscard]] std::size_t slot_of(Pieces folded) const;
  [[nodiscard]] Pieces fold(Pieces pieces) const;
  /// The special node that stands for a position, if any. The mover must not have lost.
  [[nodiscard]] std::optional<Number> stand_in(Pieces pieces) const;
  Number add(Pieces pieces);
  Work expand_next();
  [[nodiscard]] bool is_decided(Number node) const;
  Work decide_next_ply();

  const Rules& rules_;
  /// Folded positions. The nodes before `solved_` have their final values, and so have all their
  /// descendants.
  std::vector<Pieces> nodes_;
  std::vector<Plies> plies_;
  Number solved_ = 0;
  /// Open addressing. An empty slot has kDrawn.
  std::vector<Number> slots_;

  /// The children of the nodes from `solved_` on, as far as they are expanded, and where each
  /// node's children begin.
  std::vector<Number> children_;
  std::vector<std::size_t> starts_;
  /// Once all nodes are expanded: the last ply that is decided, and the greatest ply of any node.
  Plies ply_ = 1;
  Plies longest_ = 1;
};

}  // namespace firstmove::loa
