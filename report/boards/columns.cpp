#include "report/boards/boards.h"

namespace firstmove::report {
namespace {

using svg::Point;

constexpr double kPitch = 40;
constexpr double kMargin = 1.2 * kPitch;
constexpr double kStone = 16.5;

std::string circle(Point centre, std::string_view style) {
  return fmt::format("<circle cx='{}' cy='{}' r='{}' {}/>\n", centre.x, centre.y, kStone, style);
}

std::string sign_at(Point centre, std::string_view style, std::string_view text) {
  return svg::text_at({centre.x, centre.y + 5}, style, text);
}

std::string hole(const Diagram::Place& place, Point centre) {
  std::string_view colour = place.marked ? "#bfe0fb" : "#fff";
  if (place.stone) colour = svg::kDiscs.at(static_cast<std::size_t>(*place.stone));
  if (place.result == Winner::first) colour = "#f9cfca";
  if (place.result == Winner::second) colour = "#fdf0b4";
  if (place.result == Winner::draw) colour = "#dde3e8";
  const std::string_view ring =
      place.stone && place.marked ? " stroke='#fff' stroke-width='3'" : "";
  return circle(centre, fmt::format("fill='{}'{}", colour, ring));
}

std::string_view sign_of(Winner winner) {
  if (winner == Winner::unknown) return "?";
  if (winner == Winner::draw) return "=";
  return winner == Winner::first ? "X" : "O";
}

std::string writing(const Diagram::Place& place, Point centre) {
  if (place.result && !place.label.empty()) {
    return sign_at({centre.x, centre.y - 6}, "font-weight='bold'", sign_of(*place.result)) +
           sign_at({centre.x, centre.y + 6}, "font-size='11'", place.label);
  }
  if (place.result) return sign_at(centre, "font-weight='bold'", sign_of(*place.result));
  if (place.label.empty()) return "";
  return sign_at(centre, place.stone == Side::first ? "fill='#fff'" : "", place.label);
}

}  // namespace

svg::Drawing draw_columns(const Diagram& diagram) {
  const auto centre = [&](double column, double row) {
    return Point{kMargin + (column * kPitch), (diagram.height - row - 0.25) * kPitch};
  };
  const Point frame{diagram.width * kPitch, diagram.height * kPitch};
  svg::Drawing drawing{.body = {}, .size = {frame.x + kMargin, frame.y + kMargin}, .stone = kStone};
  std::string& out = drawing.body;
  out = fmt::format(
      "<g text-anchor='middle'>\n"
      "<rect x='{}' y='{}' width='{}' height='{}' rx='8' fill='#2a5caa'/>\n",
      kMargin - (kPitch / 2), kPitch / 4, frame.x, frame.y);
  for (int row = 0; row < diagram.height; ++row) {
    out += sign_at(centre(-0.8, row), "fill='#444'", std::to_string(row + 1));
    for (int column = 0; column < diagram.width; ++column) {
      drawing.centres.push_back(centre(column, row));
    }
  }
  for (int column = 0; column < diagram.width; ++column) {
    const std::string letter(1, static_cast<char>('a' + column));
    out += sign_at(centre(column, -0.8), "fill='#444'", letter);
  }
  for (const auto& [a, b] : diagram.ties) {
    const Point from = drawing.centres.at(a);
    const Point to = drawing.centres.at(b);
    out += fmt::format("<path d='M{},{} L{},{}' stroke='#bfe0fb' stroke-width='8'/>\n", from.x,
                       from.y, to.x, to.y);
  }
  for (std::size_t index = 0; const Diagram::Place& place : diagram.places) {
    const Point at = drawing.centres[index++];
    out += hole(place, at) + writing(place, at);
  }
  out += "</g>\n";
  return drawing;
}

}  // namespace firstmove::report
