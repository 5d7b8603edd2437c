// Draws boards, and lays them out with captions and notes as an SVG picture or part of a page.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/formats/svg.h"
#include "solver/board/diagram.h"

namespace firstmove::report {

bool has_stones(const Diagram& diagram);

/// A move's result is a disc in the winner's colour, or in a frame of columns a sign. If any board
/// on the page has `stones`, those discs are small, so that the two cannot be confused.
svg::Drawing draw_board(const Diagram& diagram, bool stones);

struct Panel {
  Diagram diagram;
  /// Shown above the board, if the picture has several.
  std::string caption{};
};

/// Boards that belong together, and paragraphs about them.
struct Figure {
  std::string title;
  std::vector<Panel> panels;
  std::vector<std::string> notes;
  /// Whether it may rest on imported facts.
  bool imported = false;
};

/// One self-contained picture: the title, the panels side by side, and paragraphs of notes.
std::string picture(const Figure& figure);

/// The most boards on a page. A browser is slow to show more.
inline constexpr std::size_t kMostBoards = 1000;

/// One board for a page. Its caption begins with `lead`, in bold.
std::string html_figure(const svg::Drawing& board, std::string_view caption,
                        std::string_view id = "", std::string_view lead = "");

/// The notes, and then the panels.
std::string html_of(const Figure& figure);

}  // namespace firstmove::report
