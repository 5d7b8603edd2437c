#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "report/boards/picture.h"
#include "solver/board/board_geometry.h"

namespace firstmove::report {
namespace {

using Grid = Diagram::Grid;
using ::testing::HasSubstr;

TEST(Painter, DrawsEachPlaceOfEveryGridApartAndWithinThePicture) {
  for (const Grid grid :
       {Grid::hexagons, Grid::points, Grid::columns, Grid::squares, Grid::graph}) {
    Diagram board{4, 3, grid, std::vector<Diagram::Place>(12)};
    if (grid == Grid::graph) board.geometry = std::make_shared<BoardGeometry>(geometry_of(board));
    board.places[6] = {.stone = Side::first, .label = "<7"};
    const svg::Drawing drawing = draw_board(board, true);
    ASSERT_EQ(drawing.centres.size(), 12);
    for (const svg::Point& centre : drawing.centres) {
      EXPECT_GE(
          std::min({centre.x, centre.y, drawing.size.x - centre.x, drawing.size.y - centre.y}),
          drawing.stone);
      for (const svg::Point& other : drawing.centres) {
        if (&other == &centre) continue;
        EXPECT_GE(std::hypot(other.x - centre.x, other.y - centre.y), 2 * drawing.stone);
      }
    }
    const auto [x, y] = drawing.centres[6];
    EXPECT_THAT(drawing.body, HasSubstr(fmt::format(
                                  "cx='{:.1f}' cy='{:.1f}' r='{}' fill='{}'", x, y, drawing.stone,
                                  grid == Grid::columns ? svg::kDiscs[0] : svg::kStones[0])));
    EXPECT_THAT(drawing.body, HasSubstr(">&#60;7<"));
    EXPECT_THAT(drawing.body, HasSubstr(grid == Grid::graph ? ">d3<" : ">d<"));
    // Row 1 is at the top only in Hex.
    EXPECT_EQ(drawing.centres.front().y < drawing.centres.back().y, grid == Grid::hexagons);
  }
}

}  // namespace
}  // namespace firstmove::report
