#include "library/board_arrays.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "solver/board/board_geometry.h"
#include "solver/board/placement.h"
#include "solver/core/error.h"
#include "solver/set_up.h"

namespace firstmove {
namespace {

/// Some games make one move of a whole turn, and others a move of each stone.
std::size_t most_stones_in_a_move(const Game& game) {
  std::size_t most = 1;
  Position position = game.start();
  for (int turn = 0; turn < 2 && !game.finished(position); ++turn) {
    const Move move = game.stubborn_move(position);
    most = std::max(most, game.places(position, move).front().size());
    position = game.play(position, move);
  }
  return most;
}

}  // namespace

BoardArrays::BoardArrays(const Game& game)
    : game_(game),
      empty_(firstmove::empty_board(game)),
      cells_(empty_.places.size()),
      moves_pieces_(game.traits().moves_pieces) {
  const std::vector<Places> rows = rows_of(geometry_of(empty_));
  shape_ = {rows.size(), rows.front().size()};
  for (const Places& row : rows) {
    if (row.size() != rows.front().size()) shape_ = {cells_.size()};
    for (const int place : row) {
      cells_[place] = places_.size();
      places_.push_back(place);
    }
  }
  if (moves_pieces_) cells_per_action_ = 2;
  if (const std::optional<Placement> rules = game.placement()) {
    gravity_ =
        std::ranges::any_of(rules->below, [](int cell) { return cell != Placement::kNothing; });
    if (std::max(rules->first_turn, rules->turn) > 1)
      cells_per_action_ = most_stones_in_a_move(game);
  }
  for (std::size_t count = 0; count < cells_per_action_; ++count) actions_ *= cells();
  if (empty_.grid != Diagram::Grid::columns) return;
  actions_ = empty_.width;
  columns_.resize(actions_);
  for (const Move move : game.legal_moves(game.start()))
    columns_[game.places(game.start(), move).front().front() % empty_.width] = move;
}

std::vector<std::uint8_t> BoardArrays::array_of(const Position& position) const {
  const Diagram board = game_.diagram(position).value_or(empty_);
  std::vector<std::uint8_t> array(cells());
  for (std::size_t cell = 0; cell < cells(); ++cell) {
    if (const std::optional<Side> stone = board.places[places_[cell]].stone)
      array[cell] = stone == Side::first ? 1 : 2;
  }
  return array;
}

Position BoardArrays::position_of(std::span<const std::uint8_t> array, std::optional<Side> to_move,
                                  Diagram& board) const {
  static constexpr std::array<std::optional<Side>, 3> kStones{std::nullopt, Side::first,
                                                              Side::second};
  for (std::size_t cell = 0; cell < cells(); ++cell) {
    if (array[cell] >= kStones.size()) throw InputError("it has a cell that is not 0, 1 or 2");
    board.places[places_[cell]].stone = kStones[array[cell]];
  }
  std::optional<Position> position = game_.arrange(board, mover_on(board, to_move));
  if (!position) {
    throw InputError(moves_pieces_ ? "the board does not show who moves, so give to_move"
                                   : "the players' numbers of stones fit no turn");
  }
  if (!to_move && !moves_pieces_ && !arises(*position, board))
    throw InputError("no order of moves leads to it");
  return *std::move(position);
}

std::optional<Mover> BoardArrays::mover_on(const Diagram& board,
                                           std::optional<Side> to_move) const {
  if (!to_move) return std::nullopt;
  try {
    const std::optional<Position> counted = game_.arrange(board, std::nullopt);
    if (counted && game_.to_move(*counted) == *to_move) return std::nullopt;
  } catch (const InputError&) {
    // It may still be a set-up.
    return Mover{*to_move};
  }
  return Mover{*to_move};
}

bool BoardArrays::arises(const Position& position, Diagram& board) const {
  if (!game_.finished(position)) return !gravity_ || set_up_in(game_.moves_to(position)).empty();
  // Some stone must have ended the game.
  for (Diagram::Place& place : board.places) {
    if (!place.stone) continue;
    const std::optional<Side> stone = std::exchange(place.stone, std::nullopt);
    std::optional<Position> before;
    try {
      before = game_.arrange(board, std::nullopt);
    } catch (const InputError&) {
      // Another stone rests on this one.
      before.reset();
    }
    const bool last = before && !game_.finished(*before) && game_.to_move(*before) == stone &&
                      arises(*before, board);
    place.stone = stone;
    if (last) return true;
  }
  return false;
}

void BoardArrays::add_actions(const Position& position, Move move,
                              std::vector<std::size_t>& actions) const {
  if (!columns_.empty()) {
    actions.push_back(std::ranges::find(columns_, move) - columns_.begin());
    return;
  }
  for (Places& places : game_.places(position, move)) {
    if (!moves_pieces_) std::ranges::sort(places);
    do {
      std::size_t action = 0;
      for (std::size_t at = 0; at < cells_per_action_ && !places.empty(); ++at)
        action = (action * cells()) + cells_[places[std::min(at, places.size() - 1)]];
      actions.push_back(action);
    } while (!moves_pieces_ && std::ranges::next_permutation(places).found);
  }
}

std::optional<Move> BoardArrays::move_of(const Line& line, std::size_t action) const {
  if (action >= actions_ || game_.finished(line.position)) return std::nullopt;
  if (moves_pieces_ || gravity_ || !columns_.empty()) {
    for (const Move move : game_.legal_moves(line.position)) {
      std::vector<std::size_t> actions;
      add_actions(line.position, move, actions);
      if (actions.front() == action) return move;
    }
    return std::nullopt;
  }
  // The list of moves may have only an image of this one, so it is read from its cells' names.
  const BoardGeometry geometry = geometry_of(empty_);
  std::string text;
  std::optional<std::size_t> previous;
  for (std::size_t count = 0; count < cells_per_action_; ++count, action /= cells()) {
    if (std::exchange(previous, action % cells()) != action % cells())
      text += (text.empty() ? "" : " ") + geometry.spots[places_[action % cells()]].name;
  }
  try {
    return game_.parse_move(line, text);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace firstmove
