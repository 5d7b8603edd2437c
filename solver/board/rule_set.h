// A stone-placing game as plain data: what a rule file comes to. It travels to the workers and into
// the store as a line of text, its definition.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "solver/board/board_geometry.h"
#include "solver/board/placement.h"

namespace firstmove {

struct RuleSet {
  static constexpr int kMostCells = 128;
  static constexpr int kMostStonesATurn = 8;
  /// For each side. Regions count once for each join that has them.
  static constexpr int kMostSets = 4096;
  static constexpr int kMostRegions = 64;
  /// Of a grid, whose columns have a letter each.
  static constexpr int kLongestSide = 26;
  /// No spot of the plan is farther from the origin, along either axis.
  static constexpr int kFarthest = 130;
  static constexpr std::size_t kLongestName = 8;
  static constexpr std::size_t kLongestText = 200;

  /// Only open cells are in it. Its symmetries are left for the game to find.
  Placement play{};
  /// `points` and `columns` are full rectangles. With `columns`, a move is a column.
  Diagram::Grid grid = Diagram::Grid::graph;
  int width = 0;
  int height = 0;
  /// Its regions are left for the game to take from the goals.
  BoardGeometry geometry{};

  // These are only for people, and are no part of the game's name.
  std::string title{};
  std::array<std::string, 2> aims{};
};

inline constexpr std::string_view kRulesPrefix = "rules:";

/// Small letters and then digits, of which one kind may be missing.
bool is_cell_name(std::string_view name);
/// Whether it is short, and has no control character.
bool is_plain_text(std::string_view text);

/// What `make_game` takes. The order of sets, regions and neighbours makes no difference to it.
std::string definition_of(RuleSet rules);

/// The reverse. Throws InputError, unless the text is a definition of a game within the limits.
RuleSet rules_in(std::string_view definition);

/// "rules:" and the first 128 bits of the SHA-256 of all but the words for people.
std::string name_of(RuleSet rules);

}  // namespace firstmove
