#include <cmath>
#include <numbers>

#include "report/boards/boards.h"

namespace firstmove::report {
namespace {

using svg::disc;
using svg::Point;
using svg::text_at;

/// From a cell's centre to a corner, and to the next centre along a row and down a column.
constexpr double kRadius = 22;
constexpr double kAcross = kRadius * std::numbers::sqrt3;
constexpr double kDown = 1.5 * kRadius;
/// From a panel's border to the nearest centre.
constexpr double kMargin = 2.6 * kRadius;
constexpr double kStone = 15;

Point centre_of(double column, double row) { return {(column + (row / 2)) * kAcross, row * kDown}; }

/// Corner 0 is the top one, and they go on clockwise.
std::string corner(Point centre, int number) {
  const double angle = number * std::numbers::pi / 3;
  return fmt::format("{:.1f},{:.1f} ", centre.x + (kRadius * std::sin(angle)),
                     centre.y - (kRadius * std::cos(angle)));
}

std::string label_at(Point centre, std::string_view colour, std::string_view text) {
  return text_at({centre.x, centre.y + 5}, fmt::format("text-anchor='middle' fill='{}'", colour),
                 text);
}

/// A band of each side's colour along its edges, half hidden by the cells.
std::string borders(const Diagram& diagram) {
  std::string top;
  std::string bottom;
  for (int column = 0; column < diagram.width; ++column) {
    const int back = diagram.width - 1 - column;
    top += corner(centre_of(column, 0), 5) + corner(centre_of(column, 0), 0);
    bottom += corner(centre_of(back, diagram.height - 1), 2) +
              corner(centre_of(back, diagram.height - 1), 3);
  }
  std::string left;
  std::string right;
  for (int row = 0; row < diagram.height; ++row) {
    const int back = diagram.height - 1 - row;
    left += corner(centre_of(0, row), 5) + corner(centre_of(0, row), 4);
    right += corner(centre_of(diagram.width - 1, back), 2) +
             corner(centre_of(diagram.width - 1, back), 1);
  }
  // The obtuse corners belong to both sides.
  top += corner(centre_of(diagram.width - 1, 0), 1);
  bottom += corner(centre_of(0, diagram.height - 1), 4);
  const auto band = [](const std::string& points, std::string_view colour, int width) {
    return fmt::format(
        "<polyline points='{}' fill='none' stroke='{}' stroke-width='{}' "
        "stroke-linejoin='round'/>\n",
        points, colour, width);
  };
  return band(left, "#111", 14) + band(right, "#111", 14) + band(left, "#fff", 12) +
         band(right, "#fff", 12) + band(top, "#111", 14) + band(bottom, "#111", 14);
}

std::string marks(const Diagram::Place& place, Point centre, bool has_stones) {
  constexpr double kDot = 6.5;
  std::string out;
  if (place.stone) out += disc(centre, kStone, place.stone == Side::first);
  if (place.result == Winner::unknown) out += label_at(centre, "#111", "?");
  if (place.result == Winner::first || place.result == Winner::second) {
    out += disc(centre, has_stones ? kDot : kStone, place.result == Winner::first);
  }
  if (!place.label.empty()) {
    out += label_at(centre, place.stone == Side::first ? "#fff" : "#111", place.label);
  }
  return out;
}

std::string board(const Diagram& diagram, bool has_stones) {
  const auto centre = [&](int place) {
    const int row = place / diagram.width;
    return centre_of(place % diagram.width, row);
  };
  std::string out = borders(diagram);
  for (int index = 0; const Diagram::Place& place : diagram.places) {
    std::string points;
    for (int number = 0; number < 6; ++number) points += corner(centre(index), number);
    out += fmt::format("<polygon points='{}' fill='{}' stroke='#6b5a35'/>\n", points,
                       place.marked ? "#9cc9ee" : "#e6c98a");
    ++index;
  }
  // Only neighbours are tied by a line. Longer ones would cross other cells.
  for (const auto& [a, b] : diagram.ties) {
    const Point from = centre(a);
    const Point step{centre(b).x - from.x, centre(b).y - from.y};
    if (std::hypot(step.x, step.y) > 1.1 * kAcross) continue;
    out +=
        fmt::format("<path d='M{:.1f},{:.1f} l{:.1f},{:.1f}' stroke='#14508a' stroke-width='4'/>\n",
                    from.x + (0.3 * step.x), from.y + (0.3 * step.y), 0.4 * step.x, 0.4 * step.y);
  }
  for (int index = 0; const Diagram::Place& place : diagram.places) {
    out += marks(place, centre(index++), has_stones);
  }
  for (int column = 0; column < diagram.width; ++column) {
    out += label_at(centre_of(column + 0.2, -1.2), "#444",
                    std::string(1, static_cast<char>('a' + column)));
  }
  for (int row = 0; row < diagram.height; ++row) {
    out += label_at(centre_of(-1.15, row), "#444", std::to_string(row + 1));
  }
  return out;
}

}  // namespace

svg::Drawing draw_hexagons(const Diagram& diagram, bool has_stones) {
  const Point far = centre_of(diagram.width - 1, diagram.height - 1);
  svg::Drawing drawing{.body = svg::moved_to({kMargin, kMargin}, board(diagram, has_stones)),
                       .size = {far.x + (2 * kMargin), far.y + (2 * kMargin)},
                       .stone = kStone};
  for (int row = 0; row < diagram.height; ++row) {
    for (int column = 0; column < diagram.width; ++column) {
      const Point centre = centre_of(column, row);
      drawing.centres.push_back({centre.x + kMargin, centre.y + kMargin});
    }
  }
  return drawing;
}

}  // namespace firstmove::report
