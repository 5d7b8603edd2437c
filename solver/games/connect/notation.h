// How stones are written, as in "j10 a1 s1", and how a board is drawn.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/game.h"
#include "solver/games/cell_names.h"
#include "solver/games/connect/rules.h"

namespace firstmove::connect {

inline constexpr std::array<std::string_view, 2> kColours{"Black", "White"};

/// The cells' names, with spaces between them.
template <class List>
std::string cells_text(const Shape& shape, const List& cells) {
  std::string text;
  for (const Cell cell : cells) {
    text += (text.empty() ? "" : " ") + name_of(Coordinates{shape.column(cell), shape.row(cell)});
  }
  return text;
}

/// The stones of a line, in order of play. The line may end in the middle of a turn. Throws
/// InputError, naming the stone at fault.
std::vector<Cell> parse_stones(const Rules& rules, std::string_view line, State state);
inline std::vector<Cell> parse_stones(const Rules& rules, std::string_view line) {
  return parse_stones(rules, line, rules.start());
}

/// A cell's number in a Diagram.
inline int place_of(const Shape& shape, Cell cell) {
  return (shape.row(cell) * shape.width) + shape.column(cell);
}

Diagram diagram_of(const Shape& shape, const State& state);

/// The reverse of `diagram_of`. Implements `Game::arrange`.
std::optional<State> state_from(const Rules& rules, const Diagram& diagram,
                                std::optional<Mover> mover);

}  // namespace firstmove::connect
