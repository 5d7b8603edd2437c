// Fill-in by ring patterns, on all cells at once, and the key that it gives a position.
#pragma once

#include <array>
#include <utility>

#include "solver/games/hex/kernel/kernel.h"
#include "solver/games/hex/rings.h"

namespace firstmove::hex::FIRSTMOVE_ISA {

/// The cells from which a step (see kSteps) leads into `cells`. Bits beyond the board may be set.
template <class B>
B before_step(const Geometry<B>& g, const B& cells, int step) {
  const B not_left = cells & ~g.edges[1][0];
  const B not_right = cells & ~g.edges[1][1];
  switch (step) {
    case 0: return not_left >> 1;
    case 1: return cells >> g.width;
    case 2: return not_right >> (g.width - 1);
    case 3: return not_right << 1;
    case 4: return cells << g.width;
    default: return not_left << (g.width - 1);
  }
}

/// `cells` and their neighbours. Bits beyond the board may be set.
template <class B>
B around(const Geometry<B>& g, const B& cells) {
  const B east = cells | (cells & ~g.edges[1][1]) << 1;
  const B west = cells | (cells & ~g.edges[1][0]) >> 1;
  return east | west | east >> g.width | west << g.width;
}

/// The cells of `stones` that are joined to `from`.
template <class B>
B flood(const Geometry<B>& g, const B& from, const B& stones) {
  B reached = from & stones;
  for (B before{}; !(reached == before);) {
    before = reached;
    reached = around(g, reached) & stones;
  }
  return reached;
}

/// Matches kDeadRings against every cell. An edge counts as a row of stones.
template <class B>
class RingMatch {
 public:
  RingMatch(const Geometry<B>& g, const std::array<B, 2>& stones) {
#pragma GCC unroll 12
    for (int place = 0; place < 12; ++place) {
      ring_[place] = before_step(g, stones[place / 6], place % 6) | g.rim[place / 6][place % 6];
    }
  }

  [[nodiscard]] B dead() const { return match<-1>(std::make_index_sequence<kDeadRings.size()>{}); }

  /// The cells that would be dead if the side had a stone one step on.
  template <int kSide, int kStep>
  [[nodiscard]] B killed() const {
    return match<(6 * kSide) + kStep>(std::make_index_sequence<kDeadRings.size()>{});
  }

 private:
  /// The rings that have a stone at `kGiven`, matched without it; or else all rings.
  template <int kGiven, std::size_t... kRing>
  [[nodiscard]] B match(std::index_sequence<kRing...> /*rings*/) const {
    return (match_one<kGiven, kDeadRings[kRing].black | kDeadRings[kRing].white << 6U>() | ...);
  }

  template <int kGiven, unsigned kPlaces>
  [[nodiscard]] B match_one() const {
    if constexpr (kGiven >= 0) {
      if constexpr ((kPlaces >> kGiven & 1U) == 0) return B{};
      return all_of<kPlaces & ~(1U << kGiven)>();
    }
    return all_of<kPlaces>();
  }

  template <unsigned kPlaces>
  [[nodiscard]] B all_of() const {
    if constexpr (kPlaces == 0) {
      return ~B{};
    } else {
      return ring_[__builtin_ctz(kPlaces)] & all_of<kPlaces&(kPlaces - 1)>();
    }
  }

  /// By side and step: the cells that have such a neighbour.
  std::array<B, 12> ring_;
};

/// A side has captured two empty cells if its stone on either would kill the other: it answers a
/// move in one with the other, and the opponent's stone is worthless.
template <int kSide, int kStep = 0, class B>
B captured_pairs(const Geometry<B>& g, const RingMatch<B>& match, const B& empty) {
  const B second = match.template killed<kSide, kStep + 3>() & empty;
  const B first = match.template killed<kSide, kStep>() & empty & before_step(g, second, kStep);
  const B pairs = first | before_step(g, first, kStep + 3);
  if constexpr (kStep < 2) return pairs | captured_pairs<kSide, kStep + 1>(g, match, empty);
  return pairs;
}

/// Fills in the cells that one scan of the board has found, and returns whether there were any.
///
/// A cell stays dead, and a pair captured, however other empty cells are filled, so all can be
/// filled at once. Where two of one side's pairs overlap, filling one kills the rest of the other.
/// Where the two sides' pairs overlap, White's wait for the next look.
template <class B>
bool fill_found(Filling<B>& filling, const B& dead, std::array<B, 2> captured) {
  if (any(captured[0] & captured[1])) captured[1] = B{};
  for (int side = 0; side < 2; ++side) {
    filling.stones[side] |= captured[side] & ~dead;
    filling.captured[side] |= captured[side] & ~dead;
  }
  const B found = dead | captured[0] | captured[1];
  filling.dead |= dead;
  filling.empty &= ~found;
  return any(found);
}

template <class B>
Filling<B> unfilled(const Geometry<B>& g, const std::array<B, 2>& stones) {
  return {.stones = stones, .captured = {}, .dead = {}, .empty = g.all & ~(stones[0] | stones[1])};
}

/// No colouring of the dead cells changes the game, so a ring may take them for either colour.
template <class B>
[[gnu::flatten, gnu::noinline]] void fill_by_rings(const Geometry<B>& g, Filling<B>& filling) {
  for (bool more = true; more;) {
    const RingMatch<B> match(g,
                             {filling.stones[0] | filling.dead, filling.stones[1] | filling.dead});
    std::array<B, 2> captured{};
    if (g.knowledge.captured) {
      captured = {captured_pairs<0>(g, match, filling.empty),
                  captured_pairs<1>(g, match, filling.empty)};
    }
    more = fill_found(filling, g.knowledge.dead ? match.dead() & filling.empty : B{}, captured);
  }
}

template <class B>
bool precedes(const B& a, const B& b) {
  const B difference = (a | b) & ~(a & b);
  return any(difference) && has(a, lowest(difference));
}

/// Positions with equal keys have the same empty cells, and the same winner for each way to fill
/// them. So they share their score and their carriers.
template <class B>
Image<B> image_of(const Geometry<B>& g, const Filling<B>& filling, int mover) {
  B black = filling.stones[0] | filling.dead;
  B white = filling.stones[1];
  if (none(filling.empty)) {
    const bool black_wins = any(flood(g, g.edges[0][0], black) & g.edges[0][1]);
    return {black_wins == (mover == 0) ? std::array{g.all, B{}} : std::array{B{}, g.all}, false,
            filling.captured};
  }
  if (g.knowledge.dead) {
    // Dead white stones turn black. No two neighbours do so at once, as each may be dead only
    // while the other is white.
    B dead = RingMatch<B>(g, {black, white}).dead() & white;
    for (B paired{}; const int step : {0, 1, 2}) {
      const B first = dead & before_step(g, dead, step);
      paired |= first | before_step(g, first, step + 3);
      if (step == 2) dead &= ~paired;
    }
    black |= dead;
    white &= ~dead;
  }
  const B turned_black = reversed(black, g.cells);
  const B turned_white = reversed(white, g.cells);
  const bool turned =
      black == turned_black ? precedes(turned_white, white) : precedes(turned_black, black);
  const std::array key = turned ? std::array{turned_black, turned_white} : std::array{black, white};
  // An 8x8 board has no bit to spare for the side to move. With White to move the key is inverted,
  // which shows, since an empty cell is then in both halves.
  return {mover == 0 ? key : std::array{~key[0], ~key[1]}, turned, filling.captured};
}

}  // namespace firstmove::hex::FIRSTMOVE_ISA
