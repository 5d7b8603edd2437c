#include "report/formats/sgf.h"

#include <fmt/core.h>

#include "solver/board/board_geometry.h"

namespace firstmove::report {
namespace {

Diagram board_of(const Game& game, const Position& position) {
  return game.diagram(position).value_or(Diagram{});
}

char colour_of(Side side) { return side == Side::first ? 'B' : 'W'; }

std::string point(const Game& game, const Diagram& board, std::size_t place) {
  if (board.geometry) return board.geometry->spots.at(place).name;
  const int column = static_cast<int>(place) % board.width;
  const int row = static_cast<int>(place) / board.width;
  const auto letter = [](char first, int number) { return static_cast<char>(first + number); };
  switch (game.traits().sgf.points) {
    case Sgf::Points::names: return letter('a', column) + std::to_string(row + 1);
    case Sgf::Points::capitals: return {letter('A', column), letter('A', row)};
    case Sgf::Points::go: break;
  }
  return {letter('a', column), letter('a', board.height - 1 - row)};
}

}  // namespace

std::string sgf_property(std::string_view name, std::string_view text) {
  std::string out = std::string(name) + '[';
  for (const char c : text) {
    if (c == ']' || c == '\\') out += '\\';
    out += c;
  }
  return out + ']';
}

std::string sgf_root(const Game& game, const Position& start) {
  const Diagram board = board_of(game, start);
  const std::string size = board.width == board.height
                               ? std::to_string(board.width)
                               : fmt::format("{}:{}", board.width, board.height);
  std::string out =
      fmt::format("(;FF[4]GM[{}]CA[UTF-8]AP[firstmove]{}{}", game.traits().sgf.game,
                  board.geometry ? "" : sgf_property("SZ", size), sgf_property("GN", game.name()));
  if (start == game.start()) return out;
  for (const Side side : {Side::first, Side::second}) {
    std::string points;
    for (std::size_t place = 0; place < board.places.size(); ++place) {
      if (board.places[place].stone == side) points += sgf_property("", point(game, board, place));
    }
    if (!points.empty()) out += fmt::format("A{}{}", colour_of(side), points);
  }
  return out + fmt::format("PL[{}]", colour_of(game.to_move(start)));
}

std::string sgf_move(const Game& game, const Position& from, const Position& to) {
  const char colour = colour_of(game.to_move(from));
  const Diagram before = board_of(game, from);
  const Diagram now = board_of(game, to);
  if (game.traits().moves_pieces) {
    for (const Move move : game.legal_moves(from)) {
      if (game.play(from, move) == to) return fmt::format(";{}[{}]", colour, game.move_text(move));
    }
  }
  std::string nodes;
  for (std::size_t place = 0; place < before.places.size(); ++place) {
    const auto& stone = before.places[place].stone;
    if (stone == now.places[place].stone) continue;
    // Only a swap changes a stone that is on the board.
    if (stone) return fmt::format(";{}[swap-pieces]", colour);
    nodes += fmt::format(";{}[{}]", colour, point(game, before, place));
  }
  return nodes;
}

}  // namespace firstmove::report
