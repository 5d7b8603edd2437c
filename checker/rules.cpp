#include "checker/rules.h"

#include <algorithm>
#include <utility>

namespace firstmove::checker {
namespace {

constexpr int kMostColumns = 25;
constexpr int kMostRows = 31;
constexpr int kMostCells = 361;
constexpr int kLongestTurn = 3;

using Steps = std::initializer_list<std::pair<int, int>>;

}  // namespace

Rules::Rules(Reader& in)
    : family(static_cast<Family>(in.number(0, 2, "the kind of game"))),
      width(in.number(1, kMostColumns, "the width")),
      height(in.number(1, std::min(kMostRows, kMostCells / width), "the height")),
      k(family == Family::hex ? 0 : in.number(2, kMostRows, "the length of a row")),
      p(family == Family::connect ? in.number(1, kLongestTurn, "the length of a turn") : 1),
      q(family == Family::connect ? in.number(1, kLongestTurn, "the length of a turn") : 1),
      board(~Cells() >> (Cells().size() - cells)) {
  family == Family::hex ? add_neighbours() : add_roads();
  add_symmetry(false, false, false);
  if (family != Family::hex) add_symmetry(true, false, false);
  if (family != Family::connect4) add_symmetry(true, true, false);
  if (family != Family::connect) return;
  add_symmetry(false, true, false);
  for (int flips = 0; flips < 4 && width == height; ++flips)
    add_symmetry(flips % 2 == 1, flips / 2 == 1, true);
}

void Rules::add_roads() {
  roads_through.resize(cells);
  for (int first = 0; first < cells; ++first) {
    for (const auto& [dx, dy] : Steps{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}) {
      if (!holds((first % width) + ((k - 1) * dx), (first / width) + ((k - 1) * dy))) continue;
      Cells road;
      for (int along = 0; along < k; ++along) road.set(first + (along * ((dy * width) + dx)));
      const auto number = static_cast<int>(roads.size());
      for (const int cell : each(road)) roads_through[cell].push_back(number);
      roads.push_back(road);
    }
  }
}

/// The first player joins the first row to the last, and the second player the columns.
void Rules::add_neighbours() {
  edges = only(cells) | only(cells + 1);
  for (const int side : {0, 1}) {
    auto& next = neighbours.at(side);
    next.resize(cells + 2);
    for (int cell = 0; cell < cells; ++cell) {
      const int x = cell % width;
      const int y = cell / width;
      for (const auto& [dx, dy] : Steps{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}) {
        if (holds(x + dx, y + dy)) next[cell].push_back(cell + (dy * width) + dx);
      }
      for (const int edge : {0, 1}) {
        if (side == 0 ? y != edge * (height - 1) : x != edge * (width - 1)) continue;
        next[cell].push_back(cells + edge);
        next[cells + edge].push_back(cell);
      }
    }
  }
}

void Rules::add_symmetry(bool flip_x, bool flip_y, bool transpose) {
  std::vector<int>& map = symmetries.emplace_back();
  for (int cell = 0; cell < cells; ++cell) {
    const int x = flip_x ? width - 1 - (cell % width) : cell % width;
    const int y = flip_y ? height - 1 - (cell / width) : cell / width;
    map.push_back(transpose ? (x * width) + y : (y * width) + x);
  }
}

std::string Rules::name() const {
  using std::to_string;
  const std::string size = to_string(width) + "x" + to_string(height);
  if (family == Family::hex) return "hex:" + (width == height ? to_string(width) : size);
  if (family == Family::connect4) return "connect4:" + size + (k == 4 ? "" : ":k=" + to_string(k));
  if (k == 6 && p == 2 && q == 1) return "connect6:" + size;
  return "connect:" + size + ":k=" + to_string(k) + ":p=" + to_string(p) + ":q=" + to_string(q);
}

std::string Rules::cell_name(int cell) const {
  if (cell >= cells) return "an edge";
  return static_cast<char>('a' + (cell % width)) + std::to_string((cell / width) + 1);
}

std::vector<int> Rules::each(const Cells& set) const {
  std::vector<int> members;
  for (int cell = 0; cell < cells + 2; ++cell) {
    if (set[cell]) members.push_back(cell);
  }
  return members;
}

Position Rules::start() const { return {.left = std::min(q, cells)}; }

int Rules::cell_for(const Position& position, int move) const {
  const int rise = family == Family::connect4 ? width : cells;
  for (int cell = move; cell < cells; cell += rise) {
    if (!position.stones[0][cell] && !position.stones[1][cell]) return cell;
  }
  return -1;
}

Position Rules::play(Position position, int cell) const {
  position.stones.at(position.mover).set(cell);
  if (--position.left > 0) return position;
  position.mover = 1 - position.mover;
  position.left = p == 1 ? 1 : std::clamp(static_cast<int>(empty(position).count()), 1, p);
  return position;
}

bool Rules::wins(int side, const Cells& stones, int last) const {
  if (family == Family::hex) return reach(side, cells, stones)[cells + 1];
  if (last < 0) {
    return std::ranges::any_of(roads, [&](const Cells& road) { return within(road, stones); });
  }
  return std::ranges::any_of(roads_through[last],
                             [&](int road) { return within(roads[road], stones); });
}

bool Rules::over(const Position& position) const {
  return wins(0, position.stones[0]) || wins(1, position.stones[1]) || empty(position).none();
}

Cells Rules::reach(int side, int from, const Cells& through) const {
  Cells reached;
  for (std::vector<int> open{from}; !open.empty();) {
    const int cell = open.back();
    open.pop_back();
    for (const int next : neighbours.at(side)[cell]) {
      if (!reached[next] && through[next]) open.push_back(next);
      reached.set(next);
    }
  }
  return reached;
}

Cells Rules::image(const Cells& set, const std::vector<int>& map) const {
  Cells moved;
  for (int cell = 0; cell < cells; ++cell) {
    if (set[cell]) moved.set(map[cell]);
  }
  return moved;
}

Position Rules::swapped(const Position& position) const {
  std::vector<int> flip(cells);
  for (int cell = 0; cell < cells; ++cell) flip[cell] = (cell % width * width) + (cell / width);
  return {{image(position.stones[1], flip), image(position.stones[0], flip)}, 1 - position.mover};
}

Position Rules::read_position(Reader& in) const {
  in.spend(pass());
  Position position;
  position.mover = in.number(0, 1, "the side to move");
  position.left = in.number(1, std::max(p, q), "the rest of a turn");
  const std::string_view bytes = in.bytes((cells + 3) / 4);
  for (int cell = 0; cell < cells; ++cell) {
    const int owner = (static_cast<unsigned char>(bytes[cell / 4]) >> (cell % 4 * 2)) % 4;
    require(owner != 3, "a cell has two stones");
    if (owner != 0) position.stones.at(owner - 1).set(cell);
  }
  return position;
}

std::string Rules::bytes_of(const Position& position) const {
  std::string bytes{static_cast<char>(position.mover), static_cast<char>(position.left)};
  bytes.resize(2 + ((cells + 3) / 4));
  for (int cell = 0; cell < cells; ++cell) {
    const int owner = (position.stones[0][cell] ? 1 : 0) + (position.stones[1][cell] ? 2 : 0);
    char& byte = bytes[2 + (cell / 4)];
    byte = static_cast<char>(byte + (owner << (cell % 4 * 2)));
  }
  return bytes;
}

}  // namespace firstmove::checker
