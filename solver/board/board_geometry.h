// Where the places of a board lie, and what they are called.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "solver/board/diagram.h"

namespace firstmove {

struct BoardGeometry {
  /// A hexagon stands on a corner.
  enum class Cell : std::uint8_t { square, hexagon, disc };

  /// Cells that touch are 1 apart, and `y` grows downwards.
  struct Spot {
    double x = 0;
    double y = 0;
    std::string name{};
  };

  /// Places that a side must reach, or both if it names none.
  struct Region {
    Places places{};
    std::optional<Side> side{};
  };

  Cell cell = Cell::square;
  /// One for each place.
  std::vector<Spot> spots{};
  /// Neighbours to join by a line, as their cells do not show it.
  std::vector<std::pair<int, int>> links{};
  std::vector<Region> regions{};
  /// The letters and numbers around the board. Without them, each place shows its own name.
  std::vector<Spot> captions{};
  /// By side: stones that stand from the start, and are on no place.
  std::array<std::vector<Spot>, 2> fixtures{};
};

/// That of any grid.
BoardGeometry geometry_of(const Diagram& diagram);

/// The places as one reads them: the top row first, and each from the left.
std::vector<Places> rows_of(const BoardGeometry& geometry);

}  // namespace firstmove
