#include "tests/support/plain_hex.h"

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <ostream>
#include <utility>

namespace firstmove::testing {
namespace {

/// Edge 0 is the top or the left one.
bool on_edge(const HexBoard& board, char side, int cell, int edge) {
  const hex::Shape shape = board.shape();
  return side == 'X' ? cell / shape.width == edge * (shape.height - 1)
                     : cell % shape.width == edge * (shape.width - 1);
}

/// The fewest empty cells on a way between the edges of a side.
int stones_needed(const HexBoard& board, char side) {
  const int size = static_cast<int>(board.cells.size());
  std::vector<int> cost(size, size);
  std::deque<int> open;
  const auto offer = [&](int cell, int before) {
    const int total = before + (board.cells[cell] == '.' ? 1 : 0);
    if (board.cells[cell] == opponent(side) || total >= cost[cell]) return;
    cost[cell] = total;
    open.push_back(cell);
  };
  for (int cell = 0; cell < size; ++cell) {
    if (on_edge(board, side, cell, 0)) offer(cell, 0);
  }
  int least = size;
  for (; !open.empty(); open.pop_front()) {
    const int cell = open.front();
    if (on_edge(board, side, cell, 1)) least = std::min(least, cost[cell]);
    for (const int neighbour : board.neighbours(cell)) offer(neighbour, cost[cell]);
  }
  return least;
}

}  // namespace

std::vector<int> HexBoard::neighbours(int cell) const {
  std::vector<int> result;
  result.reserve(6);
  for (int down = -1; down <= 1; ++down) {
    for (int right = -1; right <= 1; ++right) {
      const int column = (cell % width) + right;
      const int other = cell + (down * width) + right;
      if (down != right && column >= 0 && column < width && other >= 0 &&
          std::cmp_less(other, cells.size())) {
        result.push_back(other);
      }
    }
  }
  return result;
}

std::vector<int> HexBoard::empty_cells() const {
  std::vector<int> result;
  for (int cell = 0; std::cmp_less(cell, cells.size()); ++cell) {
    if (cells[cell] == '.') result.push_back(cell);
  }
  return result;
}

bool HexBoard::has_chain(char side) const { return stones_needed(*this, side) == 0; }

HexBoard HexBoard::after(int cell) const {
  HexBoard next{width, cells, opponent(mover)};
  next.cells.at(cell) = mover;
  return next;
}

HexBoard HexBoard::given_to(char side, const hex::CellSet& kept) const {
  HexBoard next = *this;
  for (const int cell : empty_cells()) next.cells[cell] = kept[cell] ? '.' : side;
  return next;
}

hex::Board HexBoard::board() const {
  hex::Board board{.to_move = mover == 'X' ? hex::kBlack : hex::kWhite};
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    board.stones[0][cell] = cells[cell] == 'X';
    board.stones[1][cell] = cells[cell] == 'O';
  }
  return board;
}

HexBoard HexBoard::of(hex::Shape shape, const Position& position) {
  const hex::Board board = hex::Rules(shape).decode(position);
  HexBoard plain{shape.width, std::string(shape.cells(), '.'),
                 board.to_move == hex::kBlack ? 'X' : 'O'};
  for (const int cell : hex::cells_in(board.stones[0])) plain.cells[cell] = 'X';
  for (const int cell : hex::cells_in(board.stones[1])) plain.cells[cell] = 'O';
  return plain;
}

std::ostream& operator<<(std::ostream& out, const HexBoard& board) {
  return out << "HexBoard{" << board.width << ", \"" << board.cells << "\", '" << board.mover
             << "'}";
}

PlainHex::PlainHex(const HexBoard& root, Method method)
    : method_(method),
      cells_(root.empty_cells()),
      links_(cells_.size() + 2),
      top_(Set{1} << cells_.size()),
      bottom_(2 * top_) {
  const auto number = [&](int cell) {
    return Set{1} << (std::ranges::find(cells_, cell) - cells_.begin());
  };
  const auto edges = [&](int cell) {
    return (on_edge(root, 'X', cell, 0) ? top_ : 0) | (on_edge(root, 'X', cell, 1) ? bottom_ : 0);
  };
  std::string left = root.cells;
  for (int start = 0; std::cmp_less(start, left.size()); ++start) {
    if (left[start] == 'O') continue;
    const bool stone = left[start] == 'X';
    Set beside = 0;
    for (std::vector<int> group{start}; !group.empty();) {
      const int cell = group.back();
      group.pop_back();
      beside |= edges(cell);
      for (const int next : root.neighbours(cell)) {
        beside |= left[next] == '.' ? number(next) : 0;
        if (!stone || left[next] != 'X') continue;
        left[next] = 'O';
        group.push_back(next);
      }
    }
    link(stone ? beside : number(start), beside);
  }
}

void PlainHex::link(Set some, Set others) {
  for (std::size_t each = 0; each < links_.size(); ++each) {
    if ((some >> each & 1U) != 0) links_[each] |= others;
    if ((others >> each & 1U) != 0) links_[each] |= some;
  }
}

char PlainHex::winner(const HexBoard& board) {
  Set black = top_ | bottom_;
  Set empty = 0;
  for (std::size_t number = 0; number < cells_.size(); ++number) {
    black |= board.cells[cells_[number]] == 'X' ? Set{1} << number : 0;
    empty |= board.cells[cells_[number]] == '.' ? Set{1} << number : 0;
  }
  return search(black, empty, board.mover == 'X', 0).black_wins ? 'X' : 'O';
}

PlainHex::Set PlainHex::reach(Set from, Set within) const {
  for (Set open = from; open != 0;) {
    const Set found = links_[std::countr_zero(open)] & within & ~from;
    from |= found;
    open = (open & (open - 1)) | found;
  }
  return from;
}

/// The winner would still win if the loser had every empty cell outside the outcome's carrier.
/// Moves are tried by how much their wins have saved so far, in answer to the `last` move and at
/// all.
PlainHex::Outcome PlainHex::search(Set black, Set empty, bool black_moves, int last) {
  if ((reach(top_, black) & bottom_) != 0) return {true, 0};
  if ((reach(top_, black | empty) & bottom_) == 0) return {false, 0};
  const std::pair key{black, black_moves ? empty : ~empty};
  if (const auto known = known_.find(key); known != known_.end()) return {known->second};
  std::array<float, 64>& merits = merits_[black_moves ? 1 : 0][last];
  Outcome outcome{!black_moves, 0};
  int known_fact = -1;
  for (Set open = empty; open != 0;) {
    int cell = std::countr_zero(open);
    const auto merit = [&](int each) {
      return merits[each] + (each == known_fact ? 1000.0F : 0) +
             ((links_[last] >> each & 1U) != 0 ? 0.1F : 0);
    };
    for (Set left = open; left != 0; left &= left - 1) {
      if (merit(std::countr_zero(left)) > merit(cell)) cell = std::countr_zero(left);
    }
    const Set move = Set{1} << cell;
    const Outcome below =
        search(black_moves ? black | move : black, empty & ~move, !black_moves, cell);
    if (below.black_wins == black_moves) {
      outcome = {black_moves, below.carrier | move, cell};
      for (float& each : merits) each *= 0.9F;
      merits[cell] += 1;
      break;
    }
    known_fact = below.move;
    open &= method_ == Method::with_carriers ? below.carrier : ~move;
    outcome.carrier |= below.carrier;
  }
  return known_[key] = outcome;
}

HexBoard random_hex(hex::Shape shape, int empty, std::mt19937_64& random) {
  for (;;) {
    HexBoard board{shape.width, std::string(shape.cells(), '.'), random() % 2 == 0 ? 'X' : 'O'};
    for (int cell = empty; cell < shape.cells(); ++cell)
      board.cells[cell] = cell % 2 == 0 ? 'X' : 'O';
    for (int cell = 1; cell < shape.cells(); ++cell) {
      std::swap(board.cells[cell], board.cells[random() % (cell + 1)]);
    }
    if (!board.finished()) return board;
  }
}

HexBoard close_hex(hex::Shape shape, int empty, std::mt19937_64& random) {
  HexBoard best;
  int most = -1;
  for (int attempt = 0; attempt < 20; ++attempt) {
    const HexBoard board = random_hex(shape, empty, random);
    const int needed = std::min(stones_needed(board, board.mover) - 1,
                                stones_needed(board, opponent(board.mover)));
    if (needed > most) best = board;
    most = std::max(most, needed);
  }
  return best;
}

HexBoard padded(const HexBoard& board, hex::Shape shape) {
  HexBoard large{shape.width, std::string(shape.cells(), 'X'), board.mover};
  for (int row = 0; row < board.shape().height; ++row) {
    for (int column = 0; column < shape.width; ++column) {
      large.cells[(row * shape.width) + column] =
          column < board.width ? board.cells[(row * board.width) + column] : 'O';
    }
  }
  return large;
}

}  // namespace firstmove::testing
