// The pieces of SVG that all the pictures use.
#pragma once

#include <fmt/core.h>

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "report/formats/format.h"

namespace firstmove::report::svg {

/// By side: the colours of stones, and of the discs in a frame of columns.
inline constexpr std::array<std::string_view, 2> kStones{"#111", "#fff"};
inline constexpr std::array<std::string_view, 2> kDiscs{"#d32f2f", "#fbc92d"};

struct Point {
  double x;
  double y;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(double factor, Point a) { return {factor * a.x, factor * a.y}; }
};

/// A board, drawn from the origin to `size`.
struct Drawing {
  std::string body;
  Point size;
  /// The centre of each place, and the radius of a stone.
  std::vector<Point> centres{};
  double stone = 0;
};

inline std::string text_at(Point at, std::string_view style, std::string_view text) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", at.x, at.y, style,
                     xml_text(text));
}

inline std::string moved_to(Point at, std::string_view body) {
  return fmt::format("<g transform='translate({:.1f},{:.1f})'>\n{}</g>\n", at.x, at.y, body);
}

/// If the picture rests on `imported` facts, a warning stands in its bottom margin.
inline std::string document(std::string_view title, Point size, std::string body, bool imported) {
  if (imported) body += text_at({18, size.y - 3}, "font-size='11'", kImportWarning);
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0:.0f}' height='{1:.0f}' "
      "viewBox='0 0 {0:.0f} {1:.0f}' font-family='sans-serif' font-size='14'>\n<title>{2}</title>\n"
      "<rect width='100%' height='100%' fill='#fff'/>\n{3}</svg>\n",
      size.x, size.y, xml_text(title), body);
}

}  // namespace firstmove::report::svg
