// The rules of the three games, a stone at a time.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

#include "checker/reader.h"

namespace firstmove::checker {

/// A cell's number is `row * width + column`. In Hex, the two numbers after the last cell stand for
/// the edges of the side in question.
using Cells = std::bitset<384>;

inline bool within(const Cells& part, const Cells& whole) { return (part & whole) == part; }
inline Cells only(int cell) { return Cells().set(cell); }

/// The sides are 0, which moves first, and 1.
struct Position {
  std::array<Cells, 2> stones{};
  int mover = 0;
  /// The stones that the mover has yet to place in this turn.
  int left = 1;

  friend bool operator==(const Position&, const Position&) = default;
};

enum class Family : std::uint8_t { connect4, hex, connect };

struct Rules {
  explicit Rules(Reader& in);

  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string cell_name(int cell) const;
  [[nodiscard]] std::vector<int> each(const Cells& set) const;

  /// The work of one pass over the board.
  [[nodiscard]] std::uint64_t pass() const { return cells + roads.size(); }

  [[nodiscard]] Position start() const;
  [[nodiscard]] Cells empty(const Position& position) const {
    return board & ~(position.stones[0] | position.stones[1]);
  }
  /// A move is a column in Connect Four, and otherwise a cell.
  [[nodiscard]] int moves() const { return family == Family::connect4 ? width : cells; }
  /// Where its stone goes, or -1 if it cannot be made.
  [[nodiscard]] int cell_for(const Position& position, int move) const;
  [[nodiscard]] Position play(Position position, int cell) const;

  /// Whether a side wins with these stones. If it did not before the stone `last`, name that.
  [[nodiscard]] bool wins(int side, const Cells& stones, int last = -1) const;
  [[nodiscard]] bool over(const Position& position) const;
  /// In Hex: all that is next to `from`, or is joined to it by a chain in `through`.
  [[nodiscard]] Cells reach(int side, int from, const Cells& through) const;

  [[nodiscard]] Cells image(const Cells& set, const std::vector<int>& map) const;
  /// Hex's swap: the board is flipped about its long diagonal, and the colours are exchanged.
  [[nodiscard]] Position swapped(const Position& position) const;

  Position read_position(Reader& in) const;
  /// The bytes that `read_position` reads.
  [[nodiscard]] std::string bytes_of(const Position& position) const;

  Family family;
  int width;
  int height;
  /// So many in a row win. Then come the stones of a turn, and of the first turn.
  int k;
  int p;
  int q;
  int cells = width * height;
  Cells board;
  /// Every row of k cells, and for each cell, the numbers of those through it.
  std::vector<Cells> roads;
  std::vector<std::vector<int>> roads_through;
  /// In Hex, by side and then by cell or edge.
  std::array<std::vector<std::vector<int>>, 2> neighbours;
  Cells edges;
  /// Where each symmetry takes each cell. The identity comes first.
  std::vector<std::vector<int>> symmetries;

 private:
  [[nodiscard]] bool holds(int x, int y) const {
    return x >= 0 && x < width && y >= 0 && y < height;
  }
  void add_roads();
  void add_neighbours();
  void add_symmetry(bool flip_x, bool flip_y, bool transpose);
};

}  // namespace firstmove::checker
