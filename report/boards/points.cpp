#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "report/boards/boards.h"

namespace firstmove::report {
namespace {

using svg::Point;

constexpr double kPitch = 21;
constexpr double kMargin = 1.7 * kPitch;
constexpr double kStone = 9.5;
constexpr double kDot = 3;

std::string sign_at(Point centre, std::string_view style, std::string_view text) {
  return svg::text_at({centre.x, centre.y + 4}, style, text);
}

std::string shade(Point centre, std::string_view colour, double opacity) {
  return fmt::format(
      "<rect x='{:.1f}' y='{:.1f}' width='{}' height='{}' fill='{}' opacity='{:.2f}'/>\n",
      centre.x - (kPitch / 2), centre.y - (kPitch / 2), kPitch, kPitch, colour, opacity);
}

double number_in(const Diagram::Place& place) { return std::strtod(place.label.c_str(), nullptr); }

std::string marks(const Diagram::Place& place, Point centre, double largest) {
  std::string out = place.marked ? shade(centre, "#2f7fd0", 1) : "";
  if (place.stone) out += svg::disc(centre, kStone, place.stone == Side::first);
  if (place.result == Winner::unknown)
    out += shade(centre, "#f59a6b", 1) + sign_at(centre, "", "?");
  if (place.result == Winner::draw) out += shade(centre, "#c9d6df", 1) + sign_at(centre, "", "=");
  if (place.result == Winner::first || place.result == Winner::second) {
    out += svg::disc(centre, kDot, place.result == Winner::first);
  }
  if (place.stone && !place.label.empty()) {
    out += sign_at(centre, place.stone == Side::first ? "fill='#fff'" : "", place.label);
  } else if (!place.label.empty()) {
    out += shade(centre, "#f3f0fc", 1) +
           shade(centre, "#8d7be0", std::sqrt(number_in(place) / largest));
    out += sign_at(centre, "font-size='10'", place.label);
  }
  return out;
}

}  // namespace

svg::Drawing draw_points(const Diagram& diagram) {
  const auto centre = [&](double column, double row) {
    return Point{kMargin + (column * kPitch), kMargin + ((diagram.height - 1 - row) * kPitch)};
  };
  const Point span{(diagram.width - 1) * kPitch, (diagram.height - 1) * kPitch};
  std::string out = fmt::format(
      "<g text-anchor='middle' font-size='11'>\n"
      "<rect x='{0:.1f}' y='{0:.1f}' width='{1}' height='{2}' fill='#e6c98a'/>\n",
      kMargin - (kPitch / 2), span.x + kPitch, span.y + kPitch);
  std::string lines;
  for (int column = 0; column < diagram.width; ++column) {
    lines += fmt::format("M{:.1f},{:.1f}v{}", centre(column, 0).x, kMargin, span.y);
    out +=
        sign_at(centre(column, -1), "fill='#444'", std::string(1, static_cast<char>('a' + column)));
  }
  for (int row = 0; row < diagram.height; ++row) {
    lines += fmt::format("M{:.1f},{:.1f}h{}", kMargin, centre(0, row).y, span.x);
    out += sign_at(centre(-1, row), "fill='#444'", std::to_string(row + 1));
  }
  out += fmt::format("<path d='{}' stroke='#b39a60'/>\n", lines);
  double largest = 1;
  for (const Diagram::Place& place : diagram.places) largest = std::max(largest, number_in(place));
  std::vector<Point> centres;
  for (int index = 0; const Diagram::Place& place : diagram.places) {
    const int row = index / diagram.width;
    centres.push_back(centre(index++ % diagram.width, row));
    out += marks(place, centres.back(), largest);
  }
  return {out + "</g>\n", {span.x + (2 * kMargin), span.y + (2 * kMargin)}, centres, kStone};
}

}  // namespace firstmove::report
