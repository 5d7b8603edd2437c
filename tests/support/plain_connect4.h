// The slow twin of Connect Four: a grid of characters and minimax with no pruning. It shares no
// code with solver/.
#pragma once

#include <optional>
#include <random>
#include <string>
#include <unordered_map>
#include <vector>

namespace firstmove::testing {

/// Columns count from 0.
class PlainBoard {
 public:
  PlainBoard(int width, int height, int line = 4);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] int line() const { return line_; }
  [[nodiscard]] int ply() const { return static_cast<int>(moves_.size()); }
  [[nodiscard]] int empty_cells() const { return (width_ * height_) - ply(); }
  /// 'X', 'O' or '.', and ' ' off the board.
  [[nodiscard]] char at(int column, int row) const;
  [[nodiscard]] const std::string& cells() const { return cells_; }
  [[nodiscard]] bool has_room(int column) const { return heights_[column] < height_; }
  /// Whether the last move completed a line.
  [[nodiscard]] bool won() const;
  [[nodiscard]] bool finished() const { return won() || empty_cells() == 0; }

  void play(int column);
  void undo();

  /// The game's name and the moves so far, as firstmove reads them.
  [[nodiscard]] std::string game_name() const;
  [[nodiscard]] std::string moves() const;

 private:
  int width_;
  int height_;
  int line_;
  std::string cells_;
  std::vector<int> heights_;
  std::vector<int> moves_;
};

/// Leaves the board as it was.
bool can_win_at_once(PlainBoard& board);

/// Remembers the positions that it has scored, so use one for each size.
class PlainMinimax {
 public:
  /// The exact score for the side to move.
  int score(PlainBoard board);
  /// The exact score of a move, for the side that makes it.
  int score_of_move(PlainBoard board, int column);

 private:
  int search(PlainBoard& board);

  std::unordered_map<std::string, int> scores_;
};

/// Plays on at random to an unfinished position with so many empty cells. Where it can, it avoids
/// giving away a win in one, as such positions test little. Returns nothing at a dead end.
std::optional<PlainBoard> play_on(PlainBoard board, int empty_cells, std::mt19937_64& random);

/// The same, trying until it succeeds.
PlainBoard random_position(const PlainBoard& start, int empty_cells, std::mt19937_64& random);

}  // namespace firstmove::testing
