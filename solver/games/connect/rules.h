// The rules of Connect(m,n,k,p,q), a turn at a time.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solver/games/connect/board.h"

namespace firstmove::connect {

struct State {
  Placed stones{};
  Side mover = Side::first;
  /// The stones that the mover has yet to place in this turn. None once the game is over.
  int left = 0;
  std::optional<Side> winner{};

  [[nodiscard]] bool over() const { return left == 0; }
};

class Rules {
 public:
  explicit Rules(Shape shape) : g_(shape) {}

  [[nodiscard]] const Geometry& geometry() const { return g_; }
  [[nodiscard]] const Shape& shape() const { return g_.shape; }

  [[nodiscard]] State start() const;
  [[nodiscard]] Cells empty(const State& state) const {
    return g_.cells & ~(state.stones[0] | state.stones[1]);
  }

  /// One stone, on an empty cell. The game ends with the first row of k or more.
  [[nodiscard]] State place(State state, Cell cell) const;
  /// Stones beyond the end of the game are not placed.
  [[nodiscard]] State play(State state, const Stones& turn) const;

  /// The turns, in order. Of turns that a symmetry of the position maps to each other, only the
  /// least is listed. A winning turn has no needless stone. Throws InputError if there are over a
  /// million.
  [[nodiscard]] std::vector<Stones> turns(const State& state) const;
  /// The symmetries that leave the position as it is.
  [[nodiscard]] std::vector<Symmetry> symmetries(const State& state) const;
  [[nodiscard]] Stones least_image(const Stones& turn, std::span<const Symmetry> symmetries) const;
  /// Completes a partial turn with arbitrary stones.
  [[nodiscard]] Stones whole_turn(const State& state, const Stones& stones) const;

  /// The symmetry that gives the least image.
  [[nodiscard]] Symmetry folding(const State& state) const;
  [[nodiscard]] State image(State state, Symmetry symmetry) const;

  /// docs/store.md gives the bytes.
  [[nodiscard]] Position encode(const State& state) const;
  [[nodiscard]] State decode(const Position& position) const;

  [[nodiscard]] bool completes_row(const Cells& own, Cell cell) const;

 private:
  Geometry g_;
};

}  // namespace firstmove::connect
