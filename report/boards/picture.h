// Diagrams as SVG.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/formats/svg.h"
#include "solver/game.h"

namespace firstmove::report {

struct Panel {
  Diagram diagram;
  /// May be empty.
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

bool has_stones(const Diagram& diagram);

/// `stones` is whether any board on the page has some.
svg::Drawing draw_board(const Diagram& diagram, bool stones);

/// One self-contained picture: the title, the panels side by side, and paragraphs of notes.
std::string picture(const Figure& figure);

}  // namespace firstmove::report
