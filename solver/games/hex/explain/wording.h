// Cells, sides and boards as explanations show them.
#pragma once

#include <string>
#include <vector>

#include "solver/explainer.h"
#include "solver/games/hex/explain/pairing.h"
#include "solver/games/hex/notation.h"

namespace firstmove::hex {

inline std::string edges_of(Side side) {
  return side == kBlack ? "top and bottom" : "left and right";
}

inline Explanation::Words words_of(Shape shape, const std::vector<Cell>& cells) {
  Explanation::Words words;
  for (const Cell cell : cells) words.push_back(cell_text(shape, cell));
  return words;
}

inline std::string joined(const Explanation::Words& words, const std::string& between = " ") {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : between) + word;
  return text;
}

inline Diagram diagram_of(Shape shape, const Board& board) {
  Diagram diagram{shape.width, shape.height, Diagram::Grid::hexagons,
                  std::vector<Diagram::Place>(shape.cells())};
  for (const Side side : {kBlack, kWhite}) {
    for (const Cell cell : cells_in(board.of(side))) diagram.places[cell].stone = side;
  }
  return diagram;
}

/// Draws the winner's first move.
inline void draw_opening(Diagram& diagram, Side winner, Cell cell) {
  diagram.places[cell] = {.stone = winner, .label = "!", .marked = true};
}

/// Gives the two cells of each pair one number, and returns their names.
inline std::vector<Explanation::Words> draw_pairs(Diagram& diagram, const Pairing& pairing) {
  std::vector<Explanation::Words> names;
  for (const auto& [a, b] : pairing.pairs) {
    names.push_back(words_of({diagram.width, diagram.height}, {a, b}));
    diagram.places[a] = diagram.places[b] = {.label = std::to_string(names.size()), .marked = true};
    diagram.ties.emplace_back(a, b);
  }
  return names;
}

}  // namespace firstmove::hex
