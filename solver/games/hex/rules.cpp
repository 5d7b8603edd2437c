#include "solver/games/hex/rules.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <deque>
#include <utility>

namespace firstmove::hex {
namespace {

bool has(Symmetry symmetry, Symmetry part) {
  return (static_cast<unsigned>(symmetry) & static_cast<unsigned>(part)) != 0;
}

/// Takes the lowest 64 cells out of a set, and moves the others down.
std::uint64_t take_word(CellSet& set) {
  const std::uint64_t word = (set & CellSet{~0ULL}).to_ullong();
  set >>= 64;
  return word;
}

template <class Visit>
void for_each_cell(CellSet set, Visit visit) {
  for (Cell first = 0; set.any(); first += 64) {
    for (std::uint64_t word = take_word(set); word != 0; word &= word - 1) {
      visit(first + std::countr_zero(word));
    }
  }
}

}  // namespace

std::vector<Cell> cells_in(const CellSet& set) {
  std::vector<Cell> cells;
  for_each_cell(set, [&](Cell cell) { cells.push_back(cell); });
  return cells;
}

Rules::Rules(Shape shape) : shape_(shape) {
  for (Cell cell = 0; cell < shape.cells(); ++cell) {
    all_.set(cell);
    for (const Side side : {kBlack, kWhite}) {
      for (const int edge : {0, 1}) {
        edges_[index_of(side)][edge][cell] = shape.touches(cell, side, edge);
      }
    }
  }
}

CellSet Rules::around(const CellSet& cells) const {
  const CellSet east = cells | (cells & ~edge(kWhite, 1)) << 1;
  const CellSet west = cells | (cells & ~edge(kWhite, 0)) >> 1;
  return (east | west | east >> shape_.width | west << shape_.width) & all_;
}

CellSet Rules::reach(const CellSet& from, const CellSet& within) const {
  CellSet reached = from & within;
  for (CellSet before; reached != before;)
    before = std::exchange(reached, around(reached) & within);
  return reached;
}

bool Rules::joins(Side side, const CellSet& cells) const {
  return (reach(edge(side, 0), cells) & edge(side, 1)).any();
}

std::optional<Side> Rules::winner(const Board& board) const {
  for (const Side side : {kBlack, kWhite}) {
    if (joins(side, board.of(side))) return side;
  }
  return std::nullopt;
}

std::vector<Cell> Rules::shortest_chain(const Board& board, Side side) const {
  constexpr Cell kEdge = -1;
  std::vector<Cell> before(shape_.cells());
  CellSet unseen = board.of(side) | empty(board);
  // Stones cost nothing, so they go to the front of the queue.
  std::deque<Cell> queue;
  const auto visit = [&](Cell cell, Cell from) {
    if (!unseen[cell]) return;
    unseen.reset(cell);
    before[cell] = from;
    board.of(side)[cell] ? queue.push_front(cell) : queue.push_back(cell);
  };
  for (const Cell cell : cells_in(edge(side, 0))) visit(cell, kEdge);
  std::vector<Cell> chain;
  while (!queue.empty() && !edge(side, 1)[queue.front()]) {
    const Cell cell = queue.front();
    queue.pop_front();
    for (const Step step : kSteps) {
      if (const auto next = shape_.beside(cell, step)) visit(*next, cell);
    }
  }
  if (queue.empty()) return chain;
  for (Cell cell = queue.front(); cell != kEdge; cell = before[cell]) chain.push_back(cell);
  std::ranges::reverse(chain);
  return chain;
}

Board Rules::play(Board board, Cell cell) {
  assert(!board.of(board.to_move)[cell]);
  board.of(board.to_move).set(cell);
  assert((board.of(kBlack) & board.of(kWhite)).none());
  board.to_move = other(board.to_move);
  return board;
}

Cell Rules::image(Cell cell, Symmetry symmetry) const {
  if (has(symmetry, kHalfTurn)) cell = shape_.rotated(cell);
  return has(symmetry, kExchange) ? shape_.transposed(cell) : cell;
}

CellSet Rules::image(const CellSet& cells, Symmetry symmetry) const {
  if (symmetry == Symmetry{}) return cells;
  CellSet moved;
  for_each_cell(cells, [&](Cell cell) { moved.set(image(cell, symmetry)); });
  return moved;
}

Board Rules::image(const Board& board, Symmetry symmetry) const {
  const Board moved{{image(board.stones[0], symmetry), image(board.stones[1], symmetry)},
                    board.to_move};
  if (!has(symmetry, kExchange)) return moved;
  return {{moved.stones[1], moved.stones[0]}, other(moved.to_move)};
}

Symmetry Rules::folding(const Board& board) const {
  // Black's lead in stones, less one if White is to move, is the same all through a game: 0, or -1
  // after a swap. The exchange turns a lead of n into -1 - n. So it applies to all the positions
  // of a game or to none, and the sides of a folded position and its folded child still alternate.
  const std::size_t white = board.of(kWhite).count() + (board.to_move == kWhite ? 1 : 0);
  const bool exchange = shape_.square() && board.of(kBlack).count() < white;
  const Symmetry first = exchange ? kExchange : Symmetry{};
  const Board straight = image(board, first);
  for (const CellSet& stones : straight.stones) {
    for (Cell cell = 0; cell < shape_.cells() / 2; ++cell) {
      if (stones[cell] == stones[shape_.rotated(cell)]) continue;
      if (stones[cell]) return first;
      return static_cast<Symmetry>(static_cast<unsigned>(first) | static_cast<unsigned>(kHalfTurn));
    }
  }
  return first;
}

Position Rules::encode(const Board& board) const {
  return {static_cast<char>(board.to_move) + pack(board.of(kBlack)) + pack(board.of(kWhite))};
}

Board Rules::decode(const Position& position) const {
  const std::string_view bytes = position.bytes;
  return {{unpack(bytes.substr(1)), unpack(bytes.substr(1 + packed_size()))},
          static_cast<Side>(bytes.front())};
}

std::string Rules::pack(const CellSet& cells) const {
  std::string bytes(packed_size(), '\0');
  for_each_cell(cells, [&](Cell cell) {
    bytes[cell / 8] = static_cast<char>(bytes[cell / 8] | 1 << (cell % 8));
  });
  return bytes;
}

CellSet Rules::unpack(std::string_view bytes) const {
  CellSet cells;
  std::uint64_t word = 0;
  for (std::size_t at = packed_size(); at-- > 0;) {
    word = word << 8U | static_cast<unsigned char>(bytes[at]);
    if (at % 8 == 0) cells = cells << 64 | CellSet{std::exchange(word, 0)};
  }
  return cells & all_;
}

}  // namespace firstmove::hex
