#include "solver/games/connect/notation.h"

#include <algorithm>

#include "solver/core/error.h"

namespace firstmove::connect {
namespace {

/// Who moves in a game with these stones, if any game has so many of each colour.
std::optional<Mover> mover_after(const Shape& shape, const Placed& stones) {
  Mover mover{Side::first, shape.q};
  int black = 0;
  for (int placed = count(stones[0] | stones[1]); placed > 0; --placed) {
    if (mover.side == Side::first) ++black;
    if (--mover.left == 0) mover = {other(mover.side), shape.p};
  }
  return black == count(stones[0]) ? std::optional(mover) : std::nullopt;
}

}  // namespace

std::vector<Cell> parse_stones(const Rules& rules, std::string_view line, State state) {
  const Shape& shape = rules.shape();
  std::vector<Cell> cells;
  play_words(line, "stone", {state.left, shape.p},
             [&](const std::string& word, std::size_t /*number*/) {
               if (state.over()) {
                 throw InputError("'" + word + "' comes after the end of the game, which " +
                                  (state.winner
                                       ? std::string(kColours.at(index(*state.winner))) + " has won"
                                       : "is drawn"));
               }
               const Coordinates at = parse_coordinates(word, {shape.width - 1, shape.height - 1});
               cells.push_back(shape.at(at.column, at.row));
               if (!has(rules.empty(state), cells.back())) {
                 throw InputError("the cell " + name_of(at) + " is occupied");
               }
               state = rules.place(state, cells.back());
             });
  return cells;
}

Diagram diagram_of(const Shape& shape, const State& state) {
  Diagram diagram{.width = shape.width, .height = shape.height, .grid = Diagram::Grid::points};
  diagram.places.resize(shape.cells());
  for (const Side side : {Side::first, Side::second}) {
    for (const Cell cell : Each(state.stones[index(side)])) {
      diagram.places[place_of(shape, cell)].stone = side;
    }
  }
  return diagram;
}

std::optional<State> state_from(const Rules& rules, const Diagram& diagram,
                                std::optional<Mover> mover) {
  const Shape& shape = rules.shape();
  State state;
  for (Cell cell = 0; cell < shape.cells(); ++cell) {
    const std::optional<Side> stone = diagram.places[place_of(shape, cell)].stone;
    if (!stone) continue;
    put(state.stones[index(*stone)], cell);
    if (!rules.completes_row(state.stones[index(*stone)], cell)) continue;
    if (state.winner == other(*stone)) throw InputError("both sides have a row already");
    state.winner = stone;
  }
  if (state.winner) {
    state.mover = other(*state.winner);
    return state;
  }
  if (!mover) mover = mover_after(shape, state.stones);
  if (!mover) return std::nullopt;
  const bool opening = mover->side == Side::first && count(state.stones[0] | state.stones[1]) == 0;
  const int whole = opening ? shape.q : shape.p;
  const int most = std::max(shape.p, shape.q);
  if (mover->left > most)
    throw InputError("no turn has " + std::to_string(mover->left) + " stones");
  state.mover = mover->side;
  state.left = std::min(mover->left > 0 ? mover->left : whole, count(rules.empty(state)));
  return state;
}

}  // namespace firstmove::connect
