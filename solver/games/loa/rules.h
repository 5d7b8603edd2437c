// The rules of Lines of Action on bit boards. A board of any size lies in the corner of an 8x8 one:
//
//   4 | 24 25 26 27  .  .  .  .
//   3 | 16 17 18 19  .  .  .  .
//   2 |  8  9 10 11  .  .  .  .
//   1 |  0  1  2  3  .  .  .  .
//        a  b  c  d
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/board/material.h"
#include "solver/game.h"

namespace firstmove::loa {

inline constexpr int kStride = 8;
inline constexpr int kSymmetries = 8;
inline constexpr Score kWin{1};
inline constexpr Score kLoss{-1};

struct Variant {
  int size = kStride;
  /// Whether a move that connects both sides wins. Otherwise it draws.
  bool both_to_mover = false;

  /// The pieces of each side at the start.
  [[nodiscard]] int pieces() const { return 2 * (size - 2); }
};

constexpr Squares bit(int square) { return Squares{1} << square; }

/// A move takes twelve bits. A move from a square to itself is the pass.
inline constexpr Move kPass{0};
constexpr Move move_of(int from, int to) { return static_cast<Move>(from + (64 * to)); }
constexpr int from_of(Move move) { return static_cast<int>(move) % 64; }
constexpr int to_of(Move move) { return static_cast<int>(move) / 64; }

/// The squares with all their neighbours. Some may be off a small board.
constexpr Squares halo(Squares squares) {
  constexpr Squares kColumnA = 0x0101010101010101;
  const Squares wide = squares | ((squares << 1U) & ~kColumnA) | ((squares & ~kColumnA) >> 1U);
  return wide | (wide << 8U) | (wide >> 8U);
}

/// The group of the lowest piece.
constexpr Squares first_group(Squares pieces) {
  Squares group = pieces & -pieces;
  for (Squares old = 0; old != group; group = halo(group) & pieces) old = group;
  return group;
}

constexpr bool connected(Squares pieces) { return first_group(pieces) == pieces; }

/// The pieces after a move, seen by the other side, which is then to move.
constexpr Pieces after(Pieces pieces, Move move) {
  if (move == kPass) return {pieces.other, pieces.own};
  const Squares to = bit(to_of(move));
  const Pieces next{pieces.other & ~to, pieces.own ^ bit(from_of(move)) ^ to};
  assert((next.own & next.other) == 0 && (next.other & (bit(from_of(move)) | to)) == to);
  return next;
}

/// Twelve pieces have at most eight moves each.
class MoveList {
 public:
  static constexpr std::size_t kMost = 96;

  void add(Move move) { moves_[size_++] = move; }
  [[nodiscard]] std::size_t size() const { return size_; }
  Move* begin() { return moves_.data(); }
  Move* end() { return moves_.data() + size_; }
  [[nodiscard]] const Move* begin() const { return moves_.data(); }
  [[nodiscard]] const Move* end() const { return moves_.data() + size_; }

 private:
  std::array<Move, kMost> moves_;
  std::size_t size_ = 0;
};

/// A position is the first player's pieces, the second's, and a byte for the side to move.
Position position_of(Pieces pieces, Side to_move);
Side side_in(const Position& position);

class Rules final : public Material {
 public:
  explicit Rules(Variant variant);

  [[nodiscard]] Variant variant() const { return variant_; }
  [[nodiscard]] Pieces start() const;

  [[nodiscard]] Squares board() const override { return board_; }
  [[nodiscard]] std::vector<Mapping> symmetries() const override;
  /// A lone piece is a group.
  [[nodiscard]] int fewest() const override { return 2; }
  [[nodiscard]] Pieces pieces(const Position& position) const override;
  std::size_t steps(Pieces pieces, Steps& after) const override;
  std::size_t steps_back(Pieces pieces, Steps& before) const override;

  [[nodiscard]] std::optional<Score> outcome(Pieces pieces) const override {
    const bool own = connected(pieces.own);
    if (!connected(pieces.other)) return own ? std::optional(kWin) : std::nullopt;
    return own && !variant_.both_to_mover ? kDraw : kLoss;
  }

  /// Where the mover's piece on a square may go.
  [[nodiscard]] Squares targets(Pieces pieces, int from) const {
    Squares found = 0;
    for (const Track& track : tracks_[from]) {
      const Squares gathered = ((pieces.own | pieces.other) & track.squares) * track.gather;
      for (const Jump& jump : track.jumps[kBitsIn[gathered >> 56U]])
        found |= jump.to & -static_cast<Squares>((jump.over & pieces.other) == 0);
    }
    return found & ~pieces.own;
  }

  // For the next two functions, the game must not be over.

  /// The legal moves, or the pass if there are none.
  [[nodiscard]] MoveList moves(Pieces pieces) const;
  /// A move that wins at once.
  [[nodiscard]] std::optional<Move> winning_move(Pieces pieces) const;

  [[nodiscard]] Squares image(Squares squares, Symmetry symmetry) const;
  [[nodiscard]] Pieces image(Pieces pieces, Symmetry symmetry) const {
    return {image(pieces.own, symmetry), image(pieces.other, symmetry)};
  }
  [[nodiscard]] Move image(Move move, Symmetry symmetry) const;
  static Symmetry inverse(Symmetry symmetry);
  /// The symmetry that gives the least image.
  [[nodiscard]] Symmetry folding(Pieces pieces) const;

 private:
  /// `to` is empty if it would be off the board.
  struct Jump {
    Squares to = 0;
    Squares over = 0;
  };

  /// A row, column or diagonal through a square. Multiplying by `gather` moves its pieces into the
  /// top byte, so they can be counted without a popcount instruction.
  struct Track {
    Squares squares = 0;
    Squares gather = 0;
    /// The jumps of each length, in both directions.
    std::array<std::array<Jump, 2>, kStride + 1> jumps{};
  };

  static constexpr auto kBitsIn = [] {
    std::array<std::uint8_t, 256> counts{};
    for (unsigned byte = 0; byte < counts.size(); ++byte)
      counts[byte] = static_cast<std::uint8_t>(std::popcount(byte));
    return counts;
  }();

  [[nodiscard]] Track track_through(int column, int row, int right, int up) const;
  [[nodiscard]] std::optional<Move> win_among(Pieces pieces, Squares movers, Squares goals) const;
  std::size_t steps_to(Pieces pieces, Squares allowed, Steps& steps) const;

  Variant variant_;
  Squares board_ = 0;
  std::vector<std::array<Track, 4>> tracks_;
};

}  // namespace firstmove::loa
