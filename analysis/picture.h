// Diagrams as SVG.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "solver/game.h"

namespace firstmove::analysis {

struct Panel {
  Diagram diagram;
  /// May be empty.
  std::string caption{};
};

/// One self-contained picture: the title, the panels side by side, and paragraphs of notes. The
/// first player is black.
std::string picture(const std::string& title, std::span<const Panel> panels,
                    const std::vector<std::string>& notes);

}  // namespace firstmove::analysis
