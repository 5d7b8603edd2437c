#include <algorithm>
#include <cmath>
#include <numbers>

#include "report/boards/boards.h"
#include "solver/board/board_geometry.h"

namespace firstmove::report {
namespace {

using svg::Point;

constexpr double kPitch = 38;
constexpr double kMargin = 1.1 * kPitch;
constexpr double kStone = 14;

std::string label_at(Point centre, std::string_view style, std::string_view text) {
  return svg::text_at({centre.x, centre.y + 5}, fmt::format("text-anchor='middle' {}", style),
                      text);
}

std::string outline(BoardGeometry::Cell cell, Point centre, std::string_view style) {
  if (cell == BoardGeometry::Cell::disc) {
    return fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{}' {}/>\n", centre.x, centre.y,
                       kStone + 2, style);
  }
  const bool square = cell == BoardGeometry::Cell::square;
  const int corners = square ? 4 : 6;
  const double radius = kPitch / (square ? std::numbers::sqrt2 : std::numbers::sqrt3);
  std::string points;
  for (int corner = 0; corner < corners; ++corner) {
    const double angle = (corner + (square ? 0.5 : 0)) * 2 * std::numbers::pi / corners;
    points += fmt::format("{:.1f},{:.1f} ", centre.x + (radius * std::sin(angle)),
                          centre.y - (radius * std::cos(angle)));
  }
  return fmt::format("<polygon points='{}' {}/>\n", points, style);
}

/// A rim around each region, half hidden by the cells. Those that both sides need are green.
std::string rims(const BoardGeometry& geometry, const std::vector<Point>& centres) {
  std::string out;
  const auto add = [&](std::optional<Side> side, std::string_view colour, int width) {
    const std::string style =
        fmt::format("stroke='{}' stroke-width='{}' stroke-linejoin='round'", colour, width);
    for (const BoardGeometry::Region& region : geometry.regions) {
      if (region.side != side) continue;
      for (const int place : region.places) out += outline(geometry.cell, centres.at(place), style);
    }
  };
  add(std::nullopt, "#3f8f5f", 12);
  add(Side::second, "#111", 12);
  add(Side::second, "#fff", 10);
  add(Side::first, "#111", 12);
  return out;
}

std::string marks(const Diagram::Place& place, Point centre, bool has_stones) {
  constexpr double kDot = 6.5;
  std::string out;
  if (place.stone) out += svg::disc(centre, kStone, place.stone == Side::first);
  if (!place.label.empty())
    return out + label_at(centre, place.stone == Side::first ? "fill='#fff'" : "", place.label);
  if (place.result == Winner::first || place.result == Winner::second)
    return out + svg::disc(centre, has_stones ? kDot : kStone, place.result == Winner::first);
  return place.result ? out + label_at(centre, "", place.result == Winner::draw ? "=" : "?") : out;
}

}  // namespace

svg::Drawing draw_graph(const Diagram& diagram, bool has_stones) {
  const BoardGeometry geometry = geometry_of(diagram);
  const auto& [black, white] = geometry.fixtures;
  Point least{geometry.spots.front().x, geometry.spots.front().y};
  Point most = least;
  for (const auto* spots : {&geometry.spots, &geometry.captions, &black, &white}) {
    for (const BoardGeometry::Spot& spot : *spots) {
      least = {std::min(least.x, spot.x), std::min(least.y, spot.y)};
      most = {std::max(most.x, spot.x), std::max(most.y, spot.y)};
    }
  }
  // Where cells are named one by one, the names need room between them.
  const double pitch = geometry.captions.empty() ? 1.6 * kPitch : kPitch;
  const auto centre = [&](double x, double y) {
    return Point{kMargin + ((x - least.x) * pitch), kMargin + ((y - least.y) * pitch)};
  };
  const Point far = centre(most.x, most.y);
  svg::Drawing drawing{.body = "", .size = {far.x + kMargin, far.y + kMargin}, .stone = kStone};
  for (const BoardGeometry::Spot& spot : geometry.spots)
    drawing.centres.push_back(centre(spot.x, spot.y));
  const std::vector<Point>& centres = drawing.centres;

  std::string& out = drawing.body;
  for (const auto& [from, to] : geometry.links) {
    out +=
        fmt::format("<path d='M{:.1f},{:.1f}L{:.1f},{:.1f}' stroke='#6b5a35' stroke-width='2'/>\n",
                    centres.at(from).x, centres.at(from).y, centres.at(to).x, centres.at(to).y);
  }
  // Through stones that stand from the start, a region reaches cells that are far from its edge.
  if (black.empty() && white.empty()) out += rims(geometry, centres);
  for (const auto* stones : {&black, &white}) {
    for (const BoardGeometry::Spot& spot : *stones) {
      out += outline(geometry.cell, centre(spot.x, spot.y), "fill='#e6c98a' stroke='#6b5a35'");
      out += svg::disc(centre(spot.x, spot.y), kStone, stones == &black);
    }
  }
  for (std::size_t place = 0; place < centres.size(); ++place) {
    const Point at = centres[place];
    const Diagram::Place& content = diagram.places.at(place);
    out +=
        outline(geometry.cell, at,
                fmt::format("fill='{}' stroke='#6b5a35'", content.marked ? "#9cc9ee" : "#e6c98a"));
    out += marks(content, at, has_stones);
    if (geometry.captions.empty())
      out += label_at({at.x, at.y - 31}, "font-size='11' fill='#444'", geometry.spots[place].name);
  }
  for (const BoardGeometry::Spot& spot : geometry.captions)
    out += label_at(centre(spot.x, spot.y), "fill='#444'", spot.name);
  return drawing;
}

}  // namespace firstmove::report
