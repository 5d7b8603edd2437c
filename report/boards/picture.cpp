#include "report/boards/picture.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/formats/format.h"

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

std::string picture(const Figure& figure) {
  constexpr std::size_t kMostAbreast = 3;
  const std::string& title = figure.title;
  const std::vector<Panel>& panels = figure.panels;
  const bool stones = has_stones(panels.back().diagram);
  std::vector<svg::Drawing> boards;
  boards.reserve(panels.size());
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

std::string html_figure(const svg::Drawing& board, std::string_view caption, std::string_view id,
                        std::string_view lead) {
  return fmt::format(
      "<figure{0}>\n<svg role='img' width='{1:.0f}' height='{2:.0f}' viewBox='0 0 {1:.0f} "
      "{2:.0f}'>\n"
      "{3}</svg>\n<figcaption>{4}{5}</figcaption>\n</figure>\n",
      id.empty() ? "" : fmt::format(" id='{}'", id), board.size.x, board.size.y, board.body,
      lead.empty() ? "" : "<b>" + xml_text(lead) + "</b> ", xml_text(caption));
}

std::string html_of(const Figure& figure) {
  std::string out;
  for (const std::string& note : figure.notes) out += paragraph(note, Format::html);
  out += "<div class='boards'>\n";
  const bool stones = has_stones(figure.panels.back().diagram);
  for (const auto& [diagram, caption] : figure.panels) {
    out += html_figure(draw_board(diagram, stones), caption);
  }
  return out + "</div>\n";
}

}  // namespace firstmove::report
