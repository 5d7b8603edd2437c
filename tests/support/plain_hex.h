// Hex by the plainest means, for tests to hold the solver to. It shares no code with it.
#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <unordered_map>
#include <vector>

#include "solver/games/hex/rules.h"

namespace firstmove::testing {

/// Cells are 'X', 'O' or '.', row by row.
struct HexBoard {
  int width = 0;
  std::string cells;
  char mover = 'X';

  [[nodiscard]] hex::Shape shape() const { return {width, static_cast<int>(cells.size()) / width}; }
  [[nodiscard]] std::vector<int> neighbours(int cell) const;
  [[nodiscard]] std::vector<int> empty_cells() const;
  [[nodiscard]] bool has_chain(char side) const;
  [[nodiscard]] bool finished() const { return has_chain('X') || has_chain('O'); }
  [[nodiscard]] HexBoard after(int cell) const;
  /// With every empty cell outside `kept` given to `side`.
  [[nodiscard]] HexBoard given_to(char side, const hex::CellSet& kept) const;

  [[nodiscard]] hex::Board board() const;
  [[nodiscard]] Position position() const { return hex::Rules(shape()).encode(board()); }
  static HexBoard of(hex::Shape shape, const Position& position);
};

std::ostream& operator<<(std::ostream& out, const HexBoard& board);

constexpr char opponent(char side) { return side == 'X' ? 'O' : 'X'; }

/// Solves positions that can follow one with at most 62 empty cells.
class PlainHex {
 public:
  /// Brute force tries every move. The other way leaves out the moves that a refutation has shown
  /// not to matter, and so reaches some ten cells further.
  enum class Method : std::uint8_t { brute_force, with_carriers };

  PlainHex(const HexBoard& root, Method method);

  /// 'X' or 'O'.
  char winner(const HexBoard& board);

 private:
  using Set = std::uint64_t;
  struct Outcome {
    bool black_wins;
    Set carrier;
    /// The winning move, if the side to move wins.
    int move = -1;
  };
  struct Hash {
    std::size_t operator()(const std::pair<Set, Set>& key) const {
      return (key.first * 0x9e3779b97f4a7c15ULL) ^ (key.second * 0xc2b2ae3d27d4eb4fULL);
    }
  };

  void link(Set some, Set others);
  [[nodiscard]] Set reach(Set from, Set within) const;
  Outcome search(Set black, Set empty, bool black_moves, int last);

  Method method_;
  /// The root's empty cells. The top and the bottom have the two numbers after theirs.
  std::vector<int> cells_;
  /// By number: those that touch it, or a black group that it touches.
  std::vector<Set> links_;
  Set top_;
  Set bottom_;
  /// By side, last move and move.
  std::array<std::array<std::array<float, 64>, 64>, 2> merits_{};
  std::unordered_map<std::pair<Set, Set>, Outcome, Hash> known_;
};

/// An unfinished position with so many empty cells and either side to move.
HexBoard random_hex(hex::Shape shape, int empty, std::mt19937_64& random);

/// The same, but each side needs about as many stones for a chain, so it is seldom clear at once.
HexBoard close_hex(hex::Shape shape, int empty, std::mt19937_64& random);

/// The same game on a larger board, where stones carry the two far edges outwards.
HexBoard padded(const HexBoard& board, hex::Shape shape);

}  // namespace firstmove::testing
