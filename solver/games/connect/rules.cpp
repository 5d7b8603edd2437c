#include "solver/games/connect/rules.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "solver/core/error.h"

namespace firstmove::connect {
namespace {

/// The first byte of a position is `[winner + 1: 2] [left: 2] [mover: 1]`.
constexpr unsigned kLeftShift = 1;
constexpr unsigned kWinnerShift = 3;

constexpr std::size_t kMostCellsForTriples = 182;

/// Calls `visit` with each set of up to `size` more cells from `first` on, in order. It goes on to
/// larger sets only while `visit` returns true.
template <class Visit>
void each_set(const std::vector<Cell>& cells, std::size_t first, const Stones& chosen, int size,
              const Visit& visit) {
  for (std::size_t at = first; at < cells.size(); ++at) {
    const Stones more = chosen.with(cells[at]);
    if (visit(more) && size > 1) each_set(cells, at + 1, more, size - 1, visit);
  }
}

}  // namespace

State Rules::start() const { return {.left = std::min(shape().q, shape().cells())}; }

bool Rules::completes_row(const Cells& own, Cell cell) const {
  const Shape& s = shape();
  const auto run = [&](int dx, int dy) {
    int length = 0;
    for (int x = s.column(cell) + dx, y = s.row(cell) + dy; s.holds(x, y) && has(own, s.at(x, y));
         x += dx, y += dy) {
      ++length;
    }
    return length;
  };
  return std::ranges::any_of(kSteps, [&](const auto& step) {
    return run(step.first, step.second) + 1 + run(-step.first, -step.second) >= s.k;
  });
}

State Rules::place(State state, Cell cell) const {
  assert(!state.over() && has(empty(state), cell));
  Cells& own = state.stones[index(state.mover)];
  put(own, cell);
  if (completes_row(own, cell)) state.winner = state.mover;
  if (--state.left == 0 || state.winner) {
    state.mover = other(state.mover);
    state.left = state.winner ? 0 : std::min(shape().p, count(empty(state)));
  }
  return state;
}

State Rules::play(State state, const Stones& turn) const {
  for (const Cell cell : turn) {
    if (!state.over()) state = place(state, cell);
  }
  return state;
}

std::vector<Stones> Rules::turns(const State& state) const {
  std::vector<Stones> turns;
  if (state.over()) return turns;
  const Board board(g_, state.stones);
  std::vector<Stones> wins;
  g_.each_road(board.open(state.mover, state.left),
               [&](int road) { wins.push_back(board.gaps(road)); });
  std::vector<Cell> cells;
  for (const Cell cell : Each(empty(state))) cells.push_back(cell);
  if (state.left == kMaxTurn && cells.size() > kMostCellsForTriples) {
    throw InputError(
        "this position has too many turns to list: with three stones, the limit is 182 empty "
        "cells");
  }
  const std::vector<Symmetry> own = symmetries(state);
  each_set(cells, 0, {}, state.left, [&](const Stones& turn) {
    bool winning = false;
    for (const Stones& win : wins) {
      if (win.within(turn) && win != turn) return false;
      winning = winning || win == turn;
    }
    if ((winning || turn.size() == state.left) && least_image(turn, own) == turn) {
      turns.push_back(turn);
    }
    return !winning;
  });
  return turns;
}

std::vector<Symmetry> Rules::symmetries(const State& state) const {
  std::vector<Symmetry> found = g_.symmetries;
  std::erase_if(found, [&](Symmetry each) { return image(state, each).stones != state.stones; });
  return found;
}

Stones Rules::least_image(const Stones& turn, std::span<const Symmetry> symmetries) const {
  Stones least = turn;
  for (const Symmetry each : symmetries.subspan(1)) least = std::min(least, g_.image(turn, each));
  return least;
}

Stones Rules::whole_turn(const State& state, const Stones& stones) const {
  Stones turn = stones;
  for (const Cell cell : Each(empty(state))) {
    if (turn.size() >= state.left || play(state, turn).winner) break;
    turn.add(cell);
  }
  // A turn that wins has no stone to spare.
  for (const Cell spare : turn) {
    Stones fewer;
    for (const Cell cell : turn) {
      if (cell != spare) fewer.add(cell);
    }
    if (play(state, fewer).winner) return whole_turn(state, fewer);
  }
  return turn;
}

Symmetry Rules::folding(const State& state) const {
  Symmetry best{};
  Placed least = state.stones;
  for (const Symmetry each : std::span(g_.symmetries).subspan(1)) {
    const Cells first = g_.image(state.stones[0], each);
    if (first.words > least[0].words) continue;
    const Cells second = g_.image(state.stones[1], each);
    if (first == least[0] && second.words >= least[1].words) continue;
    least = {first, second};
    best = each;
  }
  return best;
}

State Rules::image(State state, Symmetry symmetry) const {
  for (Cells& stones : state.stones) stones = g_.image(stones, symmetry);
  return state;
}

Position Rules::encode(const State& state) const {
  const int size = (shape().cells() + 7) / 8;
  const unsigned winner = state.winner ? 1 + index(*state.winner) : 0;
  Position position{std::string(1 + (2 * size), '\0')};
  auto byte = position.bytes.begin();
  *byte++ =
      static_cast<char>(winner << kWinnerShift | state.left << kLeftShift | index(state.mover));
  for (const Cells& stones : state.stones) {
    for (int at = 0; at < size; ++at)
      *byte++ = static_cast<char>(stones.words[at / 8] >> (at % 8 * 8));
  }
  return position;
}

State Rules::decode(const Position& position) const {
  const int size = (shape().cells() + 7) / 8;
  auto byte = position.bytes.begin();
  const unsigned head = static_cast<unsigned char>(*byte++);
  State state{.mover = static_cast<Side>(head % 2),
              .left = static_cast<int>((head >> kLeftShift) % 4)};
  if (head >> kWinnerShift != 0) state.winner = static_cast<Side>((head >> kWinnerShift) - 1);
  for (Cells& stones : state.stones) {
    for (int at = 0; at < size; ++at) {
      stones.words[at / 8] |= std::uint64_t{static_cast<unsigned char>(*byte++)} << (at % 8 * 8);
    }
  }
  return state;
}

}  // namespace firstmove::connect
