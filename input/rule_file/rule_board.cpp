#include "input/rule_file/rule_board.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <utility>

#include "input/text/text.h"
#include "solver/board/rule_set.h"

namespace firstmove::input {
namespace {

/// A column and a row, or a step along both.
using At = std::pair<int, int>;

/// The cells of a shape among those of a rectangle.
struct Lattice {
  int width = 0;
  int height = 0;
  std::function<bool(int column, int row)> has = [](int, int) { return true; };
  std::function<BoardGeometry::Spot(double column, double row)> spot{};
  /// The directions of lines. The first `linked` of them lead to neighbours.
  std::vector<At> steps{};
  std::size_t linked = 3;
  std::map<std::string, std::function<bool(int column, int row)>> regions{};
  bool wraps_columns = false;
  bool wraps_rows = false;
};

constexpr double kRowHeight = std::numbers::sqrt3 / 2;

Lattice rectangle(const RuleTable& table) {
  Lattice lattice;
  if (const auto size = table.find("size")) {
    table.forbid({"width", "height"}, "beside 'size'");
    lattice.width = lattice.height = size->whole(1, RuleSet::kLongestSide);
  } else {
    lattice.width = table.at("width").whole(1, RuleSet::kLongestSide);
    lattice.height = table.at("height").whole(1, RuleSet::kLongestSide);
  }
  lattice.regions["left"] = [](int column, int) { return column == 0; };
  lattice.regions["right"] = [last = lattice.width - 1](int column, int) { return column == last; };
  return lattice;
}

Lattice square(const RuleTable& table) {
  Lattice lattice = rectangle(table);
  const int last = lattice.height - 1;
  lattice.spot = [last](double column, double row) {
    return BoardGeometry::Spot{column, last - row};
  };
  lattice.steps = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
  const auto neighbours = table.find("neighbours");
  const int count = neighbours ? neighbours->whole(4, 8) : 4;
  if (neighbours && count % 4 != 0) neighbours->fail("a square has 4 or 8 neighbours");
  lattice.linked = count / 2;
  lattice.regions["bottom"] = [](int, int row) { return row == 0; };
  lattice.regions["top"] = [last](int, int row) { return row == last; };
  if (const auto wrap = table.find("wrap")) {
    lattice.wraps_rows = wrap->choice({"cylinder", "torus"}) == "torus";
    lattice.wraps_columns = true;
  }
  return lattice;
}

/// As in Hex: each row lies half a cell to the right of the one above.
void slant(Lattice& lattice) {
  lattice.spot = [](double column, double row) {
    return BoardGeometry::Spot{column + (row / 2), row * kRowHeight};
  };
  lattice.steps = {{1, 0}, {0, 1}, {-1, 1}};
  lattice.regions["top"] = [](int, int row) { return row == 0; };
  lattice.regions["bottom"] = [last = lattice.height - 1](int, int row) { return row == last; };
}

/// A rhombus without its two sharp corners.
Lattice hexagon(int side) {
  const int last = 2 * (side - 1);
  const int least = side - 1;
  Lattice lattice{.width = last + 1, .height = last + 1};
  slant(lattice);
  lattice.has = [=](int column, int row) {
    return column + row >= least && column + row <= last + least;
  };
  lattice.regions["upper-left"] = [=](int column, int row) { return column + row == least; };
  lattice.regions["lower-left"] = [](int column, int) { return column == 0; };
  lattice.regions["upper-right"] = [=](int column, int) { return column == last; };
  lattice.regions["lower-right"] = [=](int column, int row) {
    return column + row == last + least;
  };
  return lattice;
}

/// Row n has n cells, and a column runs down to the left.
Lattice triangle(int side) {
  Lattice lattice{.width = side, .height = side, .steps = {{1, 0}, {0, 1}, {1, 1}}};
  lattice.has = [](int column, int row) { return column <= row; };
  lattice.spot = [](double column, double row) {
    return BoardGeometry::Spot{column - (row / 2), row * kRowHeight};
  };
  lattice.regions["left"] = [](int column, int) { return column == 0; };
  lattice.regions["right"] = [](int column, int row) { return column == row; };
  lattice.regions["bottom"] = [=](int, int row) { return row == side - 1; };
  return lattice;
}

Lattice lattice_of(const std::string& shape, const RuleTable& table) {
  table.forbid({"cells", "links"}, "unless the shape is \"graph\"");
  if (shape == "square") return square(table);
  table.forbid({"gravity", "wrap", "neighbours"}, "unless the shape is \"square\"");
  if (shape == "rhombus") {
    Lattice lattice = rectangle(table);
    slant(lattice);
    return lattice;
  }
  table.forbid({"width", "height"}, "for this shape: give its 'size'");
  return shape == "hexagon" ? hexagon(table.at("size").whole(1, RuleSet::kLongestSide / 2))
                            : triangle(table.at("size").whole(1, RuleSet::kLongestSide));
}

void link(RuleBoard& board, int from, int to) {
  if (to == RuleBoard::kNone || to == from) return;
  board.cells[from].neighbours.insert(to);
  board.cells[to].neighbours.insert(from);
}

/// A row has its number on the left. A column has its letter before its first cell, or after its
/// last.
void add_captions(const Lattice& lattice, const std::map<At, int>& numbers, bool letters_last,
                  BoardGeometry& geometry) {
  constexpr double kApart = 1;
  std::map<int, int> first_columns;
  std::map<int, int> end_rows;
  for (const auto& [at, number] : numbers) {
    first_columns.try_emplace(at.second, at.first);
    if (letters_last || !end_rows.contains(at.first)) end_rows[at.first] = at.second;
  }
  for (const auto& [row, column] : first_columns) {
    geometry.captions.emplace_back(lattice.spot(column - kApart, row)).name =
        std::to_string(row + 1);
  }
  for (const auto& [column, row] : end_rows) {
    geometry.captions.emplace_back(lattice.spot(column, row + (letters_last ? kApart : -kApart)))
        .name = std::string(1, static_cast<char>('a' + column));
  }
}

void lay_out(const Lattice& lattice, bool letters_last, RuleBoard& board) {
  std::map<At, int> numbers;
  for (int row = 0; row < lattice.height; ++row) {
    for (int column = 0; column < lattice.width; ++column) {
      if (!lattice.has(column, row)) continue;
      const int number = numbers[{column, row}] = static_cast<int>(board.cells.size());
      board.cells.push_back({lattice.spot(column, row)});
      board.cells.back().spot.name = static_cast<char>('a' + column) + std::to_string(row + 1);
      for (const auto& [name, has] : lattice.regions) {
        if (has(column, row)) board.regions[name].push_back(number);
      }
    }
  }
  for (const auto& [right, down] : lattice.steps) {
    Places& next = board.steps.emplace_back(board.cells.size(), RuleBoard::kNone);
    for (const auto& [at, number] : numbers) {
      At to{at.first + right, at.second + down};
      if (lattice.wraps_columns) to.first = (to.first + lattice.width) % lattice.width;
      if (lattice.wraps_rows) to.second %= lattice.height;
      if (numbers.contains(to)) next[number] = numbers.at(to);
      if (board.steps.size() <= lattice.linked) link(board, number, next[number]);
    }
  }
  add_captions(lattice, numbers, letters_last, board.geometry);
}

/// Scales the board so that the two nearest cells are 1 apart, and turns `y` downwards.
void scale(const std::vector<RuleValue>& entries, RuleBoard& board) {
  double nearest = std::numeric_limits<double>::max();
  for (std::size_t a = 0; a < board.cells.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const BoardGeometry::Spot& one = board.cells[a].spot;
      const BoardGeometry::Spot& other = board.cells[b].spot;
      nearest = std::min(nearest, std::hypot(one.x - other.x, one.y - other.y));
      if (nearest == 0)
        entries[a].fail(fmt::format("'{}' lies where '{}' does", one.name, other.name));
    }
  }
  const BoardGeometry::Spot origin = board.cells.front().spot;
  for (std::size_t number = 0; RuleBoard::Cell & cell : board.cells) {
    cell.spot.x = (cell.spot.x - origin.x) / nearest;
    cell.spot.y = (origin.y - cell.spot.y) / nearest;
    if (std::max(std::abs(cell.spot.x), std::abs(cell.spot.y)) > RuleSet::kFarthest) {
      entries[number].fail(
          fmt::format("'{}' is too far out: a board is at most {} times as wide as its two nearest "
                      "cells are apart",
                      cell.spot.name, RuleSet::kFarthest));
    }
    ++number;
  }
}

/// A line follows links of one length and direction.
void find_steps(RuleBoard& board) {
  constexpr double kSlack = 0.05;
  std::vector<std::pair<double, double>> directions;
  for (auto [from, to] : board.geometry.links) {
    const double x = board.cells[to].spot.x - board.cells[from].spot.x;
    const double y = board.cells[to].spot.y - board.cells[from].spot.y;
    std::size_t number = 0;
    for (; number < directions.size(); ++number) {
      const auto [right, down] = directions[number];
      if (std::hypot(x - right, y - down) < kSlack) break;
      if (std::hypot(x + right, y + down) >= kSlack) continue;
      std::swap(from, to);
      break;
    }
    if (number == directions.size()) {
      directions.emplace_back(x, y);
      board.steps.emplace_back(board.cells.size(), RuleBoard::kNone);
    }
    board.steps[number][from] = to;
  }
}

void read_graph(const RuleTable& table, RuleBoard& board) {
  table.forbid({"size", "width", "height", "gravity", "wrap", "neighbours", "layout"},
               "on a graph");
  const std::vector<RuleValue> entries = table.at("cells").entries();
  if (entries.empty()) table.at("cells").fail("a graph needs some cells");
  for (const RuleValue& entry : entries) {
    if (board.cells.size() == RuleSet::kMostCells)
      entry.fail(fmt::format("the board is too large: it may have {} cells", RuleSet::kMostCells));
    if (!is_cell_name(entry.key)) {
      entry.fail(fmt::format("'{}' is no name for a cell: write up to {} letters and then digits",
                             excerpt(entry.key), RuleSet::kLongestName));
    }
    const std::vector<RuleValue> at = entry.list();
    if (at.size() != 2) entry.fail(fmt::format("'{}' takes its place, as in [0, 1.5]", entry.key));
    board.cells.push_back({{at[0].number(), at[1].number(), entry.key}});
  }
  scale(entries, board);
  board.geometry.cell = BoardGeometry::Cell::disc;
  const auto links = table.find("links");
  for (const RuleValue& names : links ? links->lists() : std::vector<RuleValue>{}) {
    const Places path = board.cells_in(names);
    if (path.size() < 2) names.fail("a link needs two cells or more");
    for (std::size_t at = 1; at < path.size(); ++at) link(board, path[at - 1], path[at]);
  }
  for (int from = 0; const RuleBoard::Cell& cell : board.cells) {
    for (const int to : cell.neighbours) {
      if (from < to) board.geometry.links.emplace_back(from, to);
    }
    ++from;
  }
  find_steps(board);
}

void read_layout(const RuleValue& layout, RuleBoard& board) {
  BoardGeometry geometry;
  for (const RuleBoard::Cell& cell : board.cells) geometry.spots.push_back(cell.spot);
  const std::vector<Places> rows = rows_of(geometry);
  std::vector<std::string> lines;
  const std::string text = layout.word();
  for (const std::string_view line : split(text, '\n')) {
    if (!trimmed(line).empty()) lines.push_back(squeezed(line));
  }
  if (lines.size() != rows.size())
    layout.fail(fmt::format("the layout has {} rows, and the board {}", lines.size(), rows.size()));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (lines[row].size() != rows[row].size() ||
        lines[row].find_first_not_of(".#xo") != std::string::npos) {
      layout.fail(fmt::format("row {} of the layout, from the top, must have {} of . # X O",
                              row + 1, rows[row].size()));
    }
    for (std::size_t at = 0; const char mark : lines[row]) {
      RuleBoard::Cell& cell = board.cells[rows[row][at++]];
      cell.blocked = mark == '#';
      if (mark == 'x' || mark == 'o') cell.stone = mark == 'x' ? Side::first : Side::second;
    }
  }
}

}  // namespace

RuleBoard::RuleBoard(const RuleValue& value) {
  const RuleTable table(value, {"shape", "size", "width", "height", "blocked", "layout", "gravity",
                                "wrap", "neighbours", "cells", "links"});
  const std::string shape =
      table.at("shape").choice({"square", "rhombus", "hexagon", "triangle", "graph"});
  if (shape == "graph") {
    read_graph(table, *this);
  } else {
    const Lattice lattice = lattice_of(shape, table);
    lay_out(lattice, shape == "triangle" || shape == "hexagon", *this);
    geometry.cell = shape == "square" ? BoardGeometry::Cell::square : BoardGeometry::Cell::hexagon;
    if (shape == "square") std::tie(width, height) = std::pair(lattice.width, lattice.height);
  }
  if (const auto falls = table.find("gravity")) gravity = falls->flag();
  if (const auto layout = table.find("layout")) read_layout(*layout, *this);
  if (const auto blocked = table.find("blocked")) {
    for (const int cell : cells_in(*blocked)) {
      cells[cell].blocked = true;
      cells[cell].stone.reset();
    }
  }
  const auto open = std::ranges::count_if(cells, &Cell::open);
  if (open == 0) table.fail("the board has no cell to play on");
  if (open > RuleSet::kMostCells) {
    table.at(table.find("size") ? "size" : "width")
        .fail(fmt::format("the board is too large: it has {} cells to play on, and may have {}",
                          open, RuleSet::kMostCells));
  }
}

Places RuleBoard::cells_in(const RuleValue& names) const {
  Places found;
  for (const RuleValue& item : names.list()) {
    const std::string name = item.word();
    const auto cell = std::ranges::find(
        cells, name, [](const Cell& each) -> const std::string& { return each.spot.name; });
    if (cell == cells.end()) item.fail(fmt::format("the board has no cell '{}'", excerpt(name)));
    found.push_back(static_cast<int>(cell - cells.begin()));
  }
  return found;
}

}  // namespace firstmove::input
