#include "analysis/picture.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/format.h"

namespace firstmove::analysis {
namespace {

/// From a cell's centre to a corner, and to the next centre along a row and down a column.
constexpr double kRadius = 22;
constexpr double kAcross = kRadius * std::numbers::sqrt3;
constexpr double kDown = 1.5 * kRadius;
/// From a panel's border to the nearest centre.
constexpr double kMargin = 2.6 * kRadius;
constexpr double kLineHeight = 20;
constexpr double kInset = 18;
constexpr double kLeastWidth = 520;
/// A generous width for a letter of the notes.
constexpr double kLetterWidth = 7.4;

struct Point {
  double x;
  double y;
};

Point centre_of(double column, double row) { return {(column + (row / 2)) * kAcross, row * kDown}; }

/// Corner 0 is the top one, and they go on clockwise.
std::string corner(Point centre, int number) {
  const double angle = number * std::numbers::pi / 3;
  return fmt::format("{:.1f},{:.1f} ", centre.x + (kRadius * std::sin(angle)),
                     centre.y - (kRadius * std::cos(angle)));
}

std::string escaped(std::string_view text) {
  std::string out;
  for (const char c : text) {
    out += c == '&' || c == '<' || c == '>' ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return out;
}

std::string text_at(Point at, std::string_view style, std::string_view text) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", at.x, at.y, style,
                     escaped(text));
}

std::string label_at(Point centre, std::string_view colour, std::string_view text) {
  return text_at({centre.x, centre.y + 5}, fmt::format("text-anchor='middle' fill='{}'", colour),
                 text);
}

std::string disc(Point centre, double radius, bool black) {
  return fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{}' fill='{}' stroke='#111'/>\n", centre.x,
                     centre.y, radius, black ? "#111" : "#fff");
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
  constexpr double kStone = 15;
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

/// Where the picture has real stones, results are smaller than they are.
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

std::string picture(const std::string& title, std::span<const Panel> panels,
                    const std::vector<std::string>& notes) {
  constexpr std::size_t kMostAbreast = 3;
  const Diagram& first = panels.front().diagram;
  const Point far = centre_of(first.width - 1, first.height - 1);
  const Point size{far.x + (2 * kMargin),
                   far.y + (2 * kMargin) + (panels.size() > 1 ? kLineHeight : 0)};
  const std::size_t abreast = std::min(panels.size(), kMostAbreast);
  const double width = std::max(kLeastWidth, size.x * static_cast<double>(abreast));
  const auto letters = static_cast<std::size_t>((width - (2 * kInset)) / kLetterWidth);

  const bool has_stones = std::ranges::any_of(
      panels.back().diagram.places, [](const auto& place) { return place.stone.has_value(); });

  std::string body;
  double y = kInset / 2;
  // Bold letters are wider.
  std::vector<std::string> title_lines = wrapped(title, letters * 7 / 8);
  if (title_lines.size() > 2) title_lines = {title_lines.front(), "... " + title_lines.back()};
  for (const std::string& line : title_lines) {
    body += text_at({kInset, y += kLineHeight}, "font-weight='bold'", line);
  }
  const double left = (width - (size.x * static_cast<double>(abreast))) / 2;
  for (std::size_t index = 0; index < panels.size(); ++index) {
    if (index % abreast == 0) y += size.y;
    const Point at{left + (size.x * static_cast<double>(index % abreast)), y - size.y};
    if (panels.size() > 1)
      body += text_at({at.x + kInset, at.y + kLineHeight + 4}, "", panels[index].caption);
    body += fmt::format("<g transform='translate({:.1f},{:.1f})'>\n{}</g>\n", at.x + kMargin,
                        y - kMargin - far.y, board(panels[index].diagram, has_stones));
  }
  y -= kLineHeight / 2;
  for (const std::string& note : notes) {
    if (!note.starts_with(' ')) y += kLineHeight / 3;
    for (const std::string& line : wrapped(note, letters)) {
      body += text_at({kInset, y += kLineHeight}, "", line);
    }
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0:.0f}' height='{1:.0f}' viewBox='0 0 "
      "{0:.0f} "
      "{1:.0f}' font-family='sans-serif' font-size='14'>\n<title>{2}</title>\n"
      "<rect width='100%' height='100%' fill='#fff'/>\n{3}</svg>\n",
      width, y + kInset, escaped(title), body);
}

}  // namespace firstmove::analysis
