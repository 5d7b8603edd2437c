#include "report/boards/boards.h"

namespace firstmove::report {
namespace {

using svg::Point;

constexpr double kPitch = 36;
constexpr double kMargin = 28;
constexpr double kPiece = 14;

std::string sign_at(Point centre, std::string_view style, std::string_view text) {
  return svg::text_at({centre.x, centre.y + 4}, style, text);
}

std::string square(Point centre, std::string_view colour) {
  return fmt::format("<rect x='{0:.1f}' y='{1:.1f}' width='{2}' height='{2}' fill='{3}'/>\n",
                     centre.x - (kPitch / 2), centre.y - (kPitch / 2), kPitch, colour);
}

}  // namespace

svg::Drawing draw_squares(const Diagram& diagram) {
  const auto centre = [&](double column, double row) {
    return Point{kMargin + ((column + 0.5) * kPitch),
                 kMargin + ((diagram.height - 0.5 - row) * kPitch)};
  };
  constexpr double kOutside = -0.8;
  std::string out = "<g text-anchor='middle' font-size='12'>\n";
  for (int column = 0; column < diagram.width; ++column) {
    out += sign_at(centre(column, kOutside), "fill='#444'",
                   std::string(1, static_cast<char>('a' + column)));
  }
  for (int row = 0; row < diagram.height; ++row)
    out += sign_at(centre(kOutside, row), "fill='#444'", std::to_string(row + 1));
  std::vector<Point> centres;
  for (int index = 0; const Diagram::Place& place : diagram.places) {
    const int row = index / diagram.width;
    const int column = index++ % diagram.width;
    const Point at = centres.emplace_back(centre(column, row));
    const std::string_view wood = (row + column) % 2 == 0 ? "#c9a468" : "#eedcb3";
    out += square(at, place.marked ? "#6aa9e9" : wood);
    if (place.stone) out += svg::disc(at, kPiece, place.stone == Side::first);
    if (!place.label.empty())
      out += sign_at(at, place.stone == Side::first ? "fill='#fff'" : "", place.label);
  }
  return {out + "</g>\n",
          {(diagram.width * kPitch) + (2 * kMargin), (diagram.height * kPitch) + (2 * kMargin)},
          centres,
          kPiece};
}

}  // namespace firstmove::report
