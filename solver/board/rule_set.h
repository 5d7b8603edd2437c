// The content of a rule file, as plain data. It travels to the workers and into the store as one
// line of text, called its definition.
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
  /// The longest side of a grid, because each column is named by one letter.
  static constexpr int kLongestSide = 26;
  /// No cell of the geometry lies farther from the origin, along either axis.
  static constexpr int kFarthest = 130;
  static constexpr std::size_t kLongestName = 8;
  static constexpr std::size_t kLongestText = 200;

  /// The rules on the playable cells. `symmetries` is empty here, and the game fills it in.
  Placement play{};
  /// `points` and `columns` are full rectangles. With `columns`, a move is a column.
  Diagram::Grid grid = Diagram::Grid::graph;
  int width = 0;
  int height = 0;
  /// Its regions are empty here. The game takes them from the win conditions.
  BoardGeometry geometry{};

  // These words are only displayed. They do not affect the game's name.
  std::string title{};
  std::array<std::string, 2> aims{};
};

inline constexpr std::string_view kRulesPrefix = "rules:";

/// Whether a name is small letters followed by digits. Either the letters or the digits may be
/// missing.
bool is_cell_name(std::string_view name);
/// Whether a text is short and has no control character.
bool is_plain_text(std::string_view text);

/// The definition, which `make_game` reads. It does not depend on the order of sets, regions and
/// neighbours.
std::string definition_of(RuleSet rules);

/// Reads a definition. Throws InputError unless it describes a game within the limits.
RuleSet rules_in(std::string_view definition);

/// "rules:" and the first 128 bits of the SHA-256 of the definition, without `title` and `aims`.
std::string name_of(RuleSet rules);

}  // namespace firstmove
