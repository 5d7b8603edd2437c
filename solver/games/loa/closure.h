// Proves draws, where few pieces are left. It lists all the positions that can follow one, and
// works out which are won or lost. The rest are drawn, since neither side can force an end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/games/loa/rules.h"

namespace firstmove::loa {

/// Whether the positions with these pieces or fewer are few enough to list.
bool is_small(Variant variant, Pieces pieces);

/// It works a little at a time, and keeps what it has for later questions. For one thread at a
/// time.
class Closure {
 public:
  struct Solution {
    /// Nothing, for a draw.
    std::optional<Plies> plies;
    /// The quickest win, the slowest loss, or one that keeps the draw.
    Move move;
  };

  explicit Closure(const Rules& rules) : rules_(rules) {}

  // The position must be small, and the game not over.

  [[nodiscard]] std::optional<Solution> solution(Pieces pieces) const;
  /// Goes some way towards a position's solution, and returns the work that it took.
  Work advance(Pieces pieces);

 private:
  using Number = std::uint32_t;

  static constexpr Plies kOpen = -1;
  /// Nodes that stand for all the games that are drawn, and all that are won at once or already.
  static constexpr Number kDrawn = 0;
  static constexpr Number kWonAtOnce = 1;
  static constexpr Number kFirstNode = 2;

  void clear();
  [[nodiscard]] std::size_t slot_of(Pieces folded) const;
  [[nodiscard]] Pieces fold(Pieces pieces) const;
  /// One of the two nodes above, if that stands for it. The mover must not have lost.
  [[nodiscard]] std::optional<Number> stand_in(Pieces pieces) const;
  Number add(Pieces pieces);
  Work expand_next();
  [[nodiscard]] bool is_decided(Number node) const;
  Work decide_next_ply();

  const Rules& rules_;
  /// Folded. Those before `solved_` have their last values, and so have all that follow them.
  std::vector<Pieces> nodes_;
  std::vector<Plies> plies_;
  Number solved_ = 0;
  /// Open addressing. An empty slot has kDrawn.
  std::vector<Number> slots_;

  /// The children of the nodes from `solved_` on, as far as they are expanded, and where each
  /// node's children begin.
  std::vector<Number> children_;
  std::vector<std::size_t> starts_;
  /// Once all are expanded: the last ply that has been decided, and the last that any node has.
  Plies ply_ = 1;
  Plies longest_ = 1;
};

}  // namespace firstmove::loa
