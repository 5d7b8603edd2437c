// A board of hexagons with marks on it, for the games whose moves are its cells.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "solver/fact.h"

namespace firstmove {

/// A rhombus: each row lies half a cell to the right of the one above. The first player's edges are
/// the top and the bottom.
struct Diagram {
  struct Place {
    std::optional<Side> stone{};
    /// Who wins after a move here.
    std::optional<Winner> result{};
    /// At most three characters.
    std::string label{};
    /// Whether it is part of what the diagram is about.
    bool marked = false;
  };

  int width = 0;
  int height = 0;
  /// Row by row. A move's number is that of its place.
  std::vector<Place> places{};
  /// Places that belong together.
  std::vector<std::pair<int, int>> ties{};

  [[nodiscard]] Place& at(Move move) { return places.at(static_cast<std::size_t>(move)); }
};

/// Stones are (X) and (O), or [X] and [O] if marked. Results are a bare X, O or ?, and a marked
/// empty place is *. Columns are lettered and rows numbered.
std::string text_of(const Diagram& diagram);

}  // namespace firstmove
