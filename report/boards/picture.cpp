#include "report/boards/picture.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/boards/boards.h"
#include "report/formats/format.h"
#include "solver/board/board_geometry.h"

namespace firstmove::report {
namespace {

using svg::Point;
using svg::text_at;

constexpr double kLineHeight = 20;
constexpr double kInset = 18;
constexpr double kLeastWidth = 520;
/// A generous width for a letter of the notes.
constexpr double kLetterWidth = 7.4;

}  // namespace

bool has_stones(const Diagram& diagram) {
  if (diagram.geometry &&
      !(diagram.geometry->fixtures[0].empty() && diagram.geometry->fixtures[1].empty()))
    return true;
  return std::ranges::any_of(diagram.places,
                             [](const auto& place) { return place.stone.has_value(); });
}

svg::Drawing draw_board(const Diagram& diagram, bool stones) {
  switch (diagram.grid) {
    case Diagram::Grid::points: return draw_points(diagram);
    case Diagram::Grid::squares: return draw_squares(diagram);
    case Diagram::Grid::columns: return draw_columns(diagram);
    case Diagram::Grid::graph: return draw_graph(diagram, stones);
    case Diagram::Grid::hexagons: break;
  }
  return draw_hexagons(diagram, stones);
}

std::string picture(const Figure& figure) {
  constexpr std::size_t kMostAbreast = 3;
  const std::string& title = figure.title;
  const std::vector<Panel>& panels = figure.panels;
  const bool stones = has_stones(panels.back().diagram);
  std::vector<svg::Drawing> boards;
  for (const Panel& panel : panels) boards.push_back(draw_board(panel.diagram, stones));
  const double above = panels.size() > 1 ? kLineHeight : 0;
  // A small board is narrower than its caption.
  double room = 0;
  for (const auto& [diagram, caption] : panels) {
    if (panels.size() == 1 || diagram.grid == Diagram::Grid::hexagons) continue;
    room = std::max(room, kInset + (kLetterWidth * static_cast<double>(caption.size())));
  }
  const Point size{std::max(boards.front().size.x, room), boards.front().size.y + above};
  const std::size_t abreast = std::min(panels.size(), kMostAbreast);
  const double width = std::max(kLeastWidth, size.x * static_cast<double>(abreast));
  const auto letters = static_cast<std::size_t>((width - (2 * kInset)) / kLetterWidth);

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
    body += svg::moved_to({at.x, at.y + above}, boards[index].body);
  }
  y -= kLineHeight / 2;
  for (const std::string& note : figure.notes) {
    if (!note.starts_with(' ')) y += kLineHeight / 3;
    for (const std::string& line : wrapped(note, letters)) {
      body += text_at({kInset, y += kLineHeight}, "", line);
    }
  }
  return svg::document(title, {width, y + kInset}, body, figure.imported);
}

}  // namespace firstmove::report
