#include "solver/board/board_geometry.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace firstmove {

BoardGeometry geometry_of(const Diagram& diagram) {
  if (diagram.geometry) return *diagram.geometry;
  const bool slanted = diagram.grid == Diagram::Grid::hexagons;
  BoardGeometry geometry{.cell =
                             slanted ? BoardGeometry::Cell::hexagon : BoardGeometry::Cell::square};
  if (slanted) {
    geometry.regions = {
        {{}, Side::first}, {{}, Side::first}, {{}, Side::second}, {{}, Side::second}};
  }
  for (int row = 0; row < diagram.height; ++row) {
    for (int column = 0; column < diagram.width; ++column) {
      const int place = (row * diagram.width) + column;
      geometry.spots.push_back({column + (slanted ? row / 2.0 : 0),
                                slanted ? row * std::numbers::sqrt3 / 2 : diagram.height - 1 - row,
                                static_cast<char>('a' + column) + std::to_string(row + 1)});
      if (!slanted) continue;
      if (row == 0) geometry.regions[0].places.push_back(place);
      if (row == diagram.height - 1) geometry.regions[1].places.push_back(place);
      if (column == 0) geometry.regions[2].places.push_back(place);
      if (column == diagram.width - 1) geometry.regions[3].places.push_back(place);
    }
  }
  return geometry;
}

std::vector<Places> rows_of(const BoardGeometry& geometry) {
  constexpr double kSteps = 100;
  std::map<double, Places> by_height;
  for (std::size_t place = 0; place < geometry.spots.size(); ++place) {
    by_height[std::round(geometry.spots[place].y * kSteps)].push_back(static_cast<int>(place));
  }
  std::vector<Places> rows;
  for (auto& [height, row] : by_height) {
    std::ranges::stable_sort(row, {}, [&](int place) { return geometry.spots[place].x; });
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace firstmove
