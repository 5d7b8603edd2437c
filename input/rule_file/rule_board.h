// The [board] of a rule file. It has all the cells, even those that nobody can play.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "input/rule_file/rule_table.h"
#include "solver/board/board_geometry.h"

namespace firstmove::input {

struct RuleBoard {
  static constexpr int kNone = -1;

  struct Cell {
    BoardGeometry::Spot spot;
    bool blocked = false;
    /// One that stands from the start.
    std::optional<Side> stone{};
    std::set<int> neighbours{};

    [[nodiscard]] bool open() const { return !blocked && !stone; }
  };

  explicit RuleBoard(const RuleValue& value);

  /// The cells of a list of names.
  [[nodiscard]] Places cells_in(const RuleValue& names) const;

  /// On a square board, row by row from the bottom.
  std::vector<Cell> cells;
  /// For each direction that a line can have: each cell's next one, or kNone.
  std::vector<Places> steps;
  std::map<std::string, Places> regions;
  /// All but its spots, regions and fixtures. Its links count all cells.
  BoardGeometry geometry;
  /// Only of a square board.
  int width = 0;
  int height = 0;
  bool gravity = false;
};

}  // namespace firstmove::input
