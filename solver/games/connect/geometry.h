// What is fixed about a board: its lines, its roads and its symmetries.
//
// A road is k consecutive cells of a line, and each road is one bit of a `Roads`. The roads of a
// line are neighbouring bits of one word, so the roads through a cell are a mask in each of four
// words:
//
//   cells of a line   a b c d e f g h        k = 6
//   bit n             a b c d e f
//   bit n + 1           b c d e f g          through g: bits n + 1 and n + 2
//   bit n + 2             c d e f g h
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "solver/game_rules.h"
#include "solver/games/connect/stones.h"

namespace firstmove::connect {

inline constexpr int kDirections = 4;
/// In columns and rows.
inline constexpr std::array<std::pair<int, int>, kDirections> kSteps{
    {{0, 1}, {1, 0}, {1, 1}, {1, -1}}};
inline constexpr int kMaxLines = (2 * kMaxSide) + (2 * ((2 * kMaxSide) - 1));
/// Connect6 fills 15 words. Two in a row on the largest board take the most.
inline constexpr int kRoadWords = 22;

using Roads = std::array<std::uint64_t, kRoadWords>;

/// Where a cell lies in one direction.
struct Crossing {
  /// The roads through it, in the word `word`, from bit `shift` on.
  std::uint64_t roads = 0;
  std::uint8_t word = 0;
  std::uint8_t shift = 0;
  std::uint8_t line = 0;
  /// Its place along the line.
  std::uint8_t place = 0;
};

struct Road {
  std::int16_t first = 0;
  /// The difference between the numbers of two consecutive cells.
  std::int16_t step = 0;
  std::uint8_t line = 0;
  std::uint8_t place = 0;
  std::uint8_t direction = 0;
};

struct Geometry {
  explicit Geometry(Shape of);

  [[nodiscard]] Cell image(Cell cell, Symmetry symmetry) const {
    return images[static_cast<std::size_t>(symmetry)][cell];
  }
  [[nodiscard]] Stones image(const Stones& stones, Symmetry symmetry) const;
  [[nodiscard]] Cells image(const Cells& set, Symmetry symmetry) const;
  [[nodiscard]] static Symmetry inverse(Symmetry symmetry);

  /// Calls `visit` with the number of each road in a set.
  template <class Visit>
  void each_road(const Roads& set, Visit visit) const {
    for (int word = 0; word < words; ++word) {
      for (const int bit : Each(set[word])) visit((64 * word) + bit);
    }
  }

  [[nodiscard]] Cells cells_of(const Roads& set) const;

  Shape shape;
  Cells cells{};
  Roads all_roads{};
  /// How many words of a `Roads` are in use.
  int words = 0;
  std::vector<int> line_lengths;
  std::vector<std::array<Crossing, kDirections>> crossings;
  /// Indexed by the road's number.
  std::vector<Road> roads;
  std::vector<Cells> road_cells;
  /// The identity comes first. A square has eight, and any other board four.
  std::vector<Symmetry> symmetries;
  std::vector<std::vector<std::int16_t>> images;
  /// A random number for each cell and side. Hashes only steer searches: no proof rests on one.
  std::vector<std::array<std::uint64_t, 2>> salt;
};

}  // namespace firstmove::connect
