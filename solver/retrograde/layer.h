// Numbers the positions with a given count of pieces on each side. A row holds the positions in
// which the side to move has the same squares, and stands for their symmetric images too. The
// columns are the ways to put the other side's pieces on the remaining squares.
#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/board/material.h"

namespace firstmove::retrograde {

/// How many pieces each side has.
struct Force {
  int own = 0;
  int other = 0;

  [[nodiscard]] Force turned() const { return {other, own}; }
  friend auto operator<=>(Force, Force) = default;
};

inline Force force_of(Pieces pieces) {
  return {std::popcount(pieces.own), std::popcount(pieces.other)};
}

/// The layers that can follow `root`, in the order of solving. Each comes after the layers that its
/// captures lead to, and next to its twin with the sides exchanged, to which its other moves lead.
std::vector<Force> forces_from(const Material& material, Force root);

/// The number of positions in a layer, with symmetric images counted separately.
double positions_with(const Material& material, Force force);

/// A row's number times the width, plus a column.
using Slot = std::uint32_t;

/// A slot's byte: 0 for a draw, and otherwise one more than its Plies.
using Code = std::uint8_t;
constexpr Code code_of(Plies plies) { return static_cast<Code>(plies + 1); }
/// The code of a finished game.
constexpr Code code_of(Score outcome) {
  return outcome == kDraw ? 0 : code_of(outcome > kDraw ? 1 : 0);
}

/// [k][n] is n choose k, where that fits.
inline constexpr auto kChoices = [] {
  std::array<std::array<std::uint32_t, 65>, 65> choices{};
  choices[0].fill(1);
  for (std::size_t k = 1; k < choices.size(); ++k) {
    for (std::size_t n = 1; n < choices.size(); ++n)
      choices[k][n] = choices[k - 1][n - 1] + choices[k][n - 1];
  }
  return choices;
}();

inline Squares mapped(Squares squares, const Material::Mapping& mapping) {
  Squares image = 0;
  for (; squares != 0; squares &= squares - 1)
    image |= Squares{1} << mapping[std::countr_zero(squares)];
  return image;
}

/// Ranks the subsets of one size of some squares, in the order of their values as numbers.
class Ranking {
 public:
  explicit Ranking(Squares squares);

  [[nodiscard]] std::uint32_t rank(Squares set) const {
    std::uint32_t rank = 0;
    for (std::size_t k = 1; set != 0; set &= set - 1)
      rank += kChoices[k++][numbers_[std::countr_zero(set)]];
    return rank;
  }

  /// Bit n of `pattern` picks the nth of the squares.
  [[nodiscard]] Squares spread(Squares pattern) const { return mapped(pattern, squares_); }
  [[nodiscard]] int number(int square) const { return numbers_[square]; }

 private:
  Material::Mapping numbers_{};
  Material::Mapping squares_{};
};

/// The patterns of `count` bits among the lowest `among`, by rank.
std::vector<Squares> patterns_of(int among, int count);

class Layer {
 public:
  /// The row that a set of the mover's squares belongs to.
  struct Home {
    std::uint32_t row = 0;
    /// A bit for each symmetry that maps those squares to the row's squares.
    std::uint8_t symmetries = 0;
  };

  /// Whether a Slot can number all positions of the layer. If not, the layer must not be
  /// constructed.
  static bool fits(const Material& material, Force force);

  Layer(const Material& material, Force force);

  [[nodiscard]] Force force() const { return force_; }
  [[nodiscard]] std::size_t rows() const { return rows_.size(); }
  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::size_t slots() const { return rows() * width_; }
  [[nodiscard]] Squares own(std::size_t row) const { return rows_[row]; }
  /// How many sets of pieces a row stands for.
  [[nodiscard]] std::size_t images(std::size_t row) const {
    return mappings_.size() / std::popcount(home(rows_[row]).symmetries);
  }

  [[nodiscard]] Home home(Squares own) const { return homes_[board_.rank(own)]; }
  /// The mapping of the first of a home's symmetries.
  [[nodiscard]] const Material::Mapping& mapping(Home home) const {
    return mappings_[std::countr_zero(home.symmetries)];
  }
  /// The slot of a position under that mapping. Where the mover's squares are symmetric, a position
  /// has several slots.
  [[nodiscard]] Slot slot(Home home, Squares other) const;
  [[nodiscard]] Slot slot(Pieces pieces) const { return slot(home(pieces.own), pieces.other); }

 private:
  Force force_;
  std::vector<Material::Mapping> mappings_;
  Ranking board_;
  std::uint32_t width_;
  std::vector<Squares> rows_;
  /// Indexed by the rank of the mover's squares on the whole board.
  std::vector<Home> homes_;
};

}  // namespace firstmove::retrograde
