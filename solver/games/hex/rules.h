// The rules of Hex on a board of any size, its symmetries, and the stored form of a position.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "solver/game.h"
#include "solver/games/hex/shape.h"

namespace firstmove::hex {

/// The side to move is stored, because a swap breaks the parity of the stones.
struct Board {
  std::array<CellSet, 2> stones{};
  Side to_move = kBlack;

  [[nodiscard]] const CellSet& of(Side side) const { return stones[index_of(side)]; }
  [[nodiscard]] CellSet& of(Side side) { return stones[index_of(side)]; }

  friend bool operator==(const Board&, const Board&) = default;
};

/// A move is its cell.
constexpr Cell cell_of(Move move) { return static_cast<Cell>(move); }
constexpr Move move_at(Cell cell) { return static_cast<Move>(cell); }

/// In ascending order.
std::vector<Cell> cells_in(const CellSet& set);

/// The bits of a Symmetry. Each undoes itself, and their order does not matter.
inline constexpr Symmetry kHalfTurn{1};
/// A flip about the long diagonal that also exchanges the colours and the side to move.
inline constexpr Symmetry kExchange{2};

class Rules {
 public:
  explicit Rules(Shape shape);

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] CellSet empty(const Board& board) const {
    return all_ & ~(board.of(kBlack) | board.of(kWhite));
  }
  /// The cells along one of a side's edges, numbered as in Shape::touches.
  [[nodiscard]] const CellSet& edge(Side side, int edge) const {
    return edges_[index_of(side)][edge];
  }
  /// `cells` and their neighbours.
  [[nodiscard]] CellSet around(const CellSet& cells) const;
  /// The cells of `within` that a chain inside it joins to `from`.
  [[nodiscard]] CellSet reach(const CellSet& from, const CellSet& within) const;
  /// Whether `cells` hold a chain between the side's edges.
  [[nodiscard]] bool joins(Side side, const CellSet& cells) const;
  [[nodiscard]] std::optional<Side> winner(const Board& board) const;
  /// A chain between the side's edges, in order, over its stones and as few empty cells as
  /// possible. It is empty if there is none.
  [[nodiscard]] std::vector<Cell> shortest_chain(const Board& board, Side side) const;

  /// The cell must be empty.
  [[nodiscard]] static Board play(Board board, Cell cell);

  [[nodiscard]] Cell image(Cell cell, Symmetry symmetry) const;
  [[nodiscard]] CellSet image(const CellSet& cells, Symmetry symmetry) const;
  [[nodiscard]] Board image(const Board& board, Symmetry symmetry) const;
  /// The symmetry that takes a board to the one that stands for all its images.
  [[nodiscard]] Symmetry folding(const Board& board) const;

  /// The side to move in a byte, then Black's cells and White's, each as `pack` gives them.
  [[nodiscard]] Position encode(const Board& board) const;
  [[nodiscard]] Board decode(const Position& position) const;
  /// A bit for each cell, from the low bit of the first byte on.
  [[nodiscard]] std::string pack(const CellSet& cells) const;
  [[nodiscard]] CellSet unpack(std::string_view bytes) const;
  [[nodiscard]] std::size_t packed_size() const { return (shape_.cells() + 7) / 8; }

 private:
  Shape shape_;
  CellSet all_;
  std::array<std::array<CellSet, 2>, 2> edges_;
};

}  // namespace firstmove::hex
