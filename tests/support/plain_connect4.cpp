#include "tests/support/plain_connect4.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace firstmove::testing {

bool can_win_at_once(PlainBoard& board) {
  for (int column = 0; column < board.width(); ++column) {
    if (!board.has_room(column)) continue;
    board.play(column);
    const bool won = board.won();
    board.undo();
    if (won) return true;
  }
  return false;
}

PlainBoard::PlainBoard(int width, int height, int line)
    : width_(width),
      height_(height),
      line_(line),
      cells_(static_cast<std::size_t>(width) * height, '.'),
      heights_(width) {}

char PlainBoard::at(int column, int row) const {
  const bool inside = column >= 0 && column < width_ && row >= 0 && row < height_;
  return inside ? cells_[(column * height_) + row] : ' ';
}

bool PlainBoard::won() const {
  if (moves_.empty()) return false;
  const int column = moves_.back();
  const int row = heights_[column] - 1;
  const auto run = [&](int right, int up) {
    int length = 0;
    while (at(column + ((length + 1) * right), row + ((length + 1) * up)) == at(column, row)) {
      ++length;
    }
    return length;
  };
  constexpr std::array<std::pair<int, int>, 4> kDirections{{{0, 1}, {1, -1}, {1, 0}, {1, 1}}};
  return std::ranges::any_of(kDirections, [&](auto step) {
    return run(step.first, step.second) + 1 + run(-step.first, -step.second) >= line_;
  });
}

void PlainBoard::play(int column) {
  cells_[(column * height_) + heights_[column]++] = ply() % 2 == 0 ? 'X' : 'O';
  moves_.push_back(column);
}

void PlainBoard::undo() {
  const int column = moves_.back();
  cells_[(column * height_) + --heights_[column]] = '.';
  moves_.pop_back();
}

std::string PlainBoard::game_name() const {
  return "connect4:" + std::to_string(width_) + "x" + std::to_string(height_) +
         ":k=" + std::to_string(line_);
}

std::string PlainBoard::moves() const {
  std::string text;
  for (const int column : moves_) text += (text.empty() ? "" : " ") + std::to_string(column + 1);
  return text;
}

int PlainMinimax::score(PlainBoard board) { return search(board); }

int PlainMinimax::score_of_move(PlainBoard board, int column) {
  board.play(column);
  return -search(board);
}

int PlainMinimax::search(PlainBoard& board) {
  if (board.won()) return -(1 + (board.empty_cells() / 2));
  if (board.empty_cells() == 0) return 0;
  if (const auto known = scores_.find(board.cells()); known != scores_.end()) return known->second;
  int best = std::numeric_limits<int>::min();
  for (int column = 0; column < board.width(); ++column) {
    if (!board.has_room(column)) continue;
    board.play(column);
    best = std::max(best, -search(board));
    board.undo();
  }
  return scores_[board.cells()] = best;
}

std::optional<PlainBoard> play_on(PlainBoard board, int empty_cells, std::mt19937_64& random) {
  while (board.empty_cells() > empty_cells) {
    std::vector<int> careful;
    std::vector<int> careless;
    for (int column = 0; column < board.width(); ++column) {
      if (!board.has_room(column)) continue;
      board.play(column);
      if (!board.finished()) (can_win_at_once(board) ? careless : careful).push_back(column);
      board.undo();
    }
    const std::vector<int>& choices = careful.empty() ? careless : careful;
    if (choices.empty()) return std::nullopt;
    board.play(choices[random() % choices.size()]);
  }
  return board;
}

PlainBoard random_position(const PlainBoard& start, int empty_cells, std::mt19937_64& random) {
  while (true) {
    if (auto board = play_on(start, empty_cells, random)) return *std::move(board);
  }
}

}  // namespace firstmove::testing
