// The [board] of a rule file. It includes the cells that nobody can play.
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
    /// A stone that stands from the start.
    std::optional<Side> stone{};
    std::set<int> neighbours{};

    [[nodiscard]] bool open() const { return !blocked && !stone; }
  };

  explicit RuleBoard(const RuleValue& value);

  /// Looks up a list of cell names.
  [[nodiscard]] Places cells_in(const RuleValue& names) const;

  /// On a square board, row by row from the bottom.
  std::vector<Cell> cells;
  /// For each direction that a line can have: the cell that follows each cell, or kNone.
  std::vector<Places> steps;
  std::map<std::string, Places> regions;
  /// Has no spots, regions or fixtures yet. Its links are indices into `cells`.
  BoardGeometry geometry;
  /// Zero unless the board is square.
  int width = 0;
  int height = 0;
  bool gravity = false;
};

}  // namespace firstmove::input
