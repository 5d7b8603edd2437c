#include "solver/games/loa/notation.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>
#include <vector>

#include "solver/core/error.h"
#include "solver/games/cell_names.h"
#include "solver/games/parameters.h"

namespace firstmove::loa {
namespace {

constexpr int kLeastSize = 4;
constexpr std::string_view kDigits = "0123456789";

std::string square_text(int square) {
  return firstmove::name_of(Coordinates{square % kStride, square / kStride});
}

std::string side_text(Side side) { return side == Side::first ? "Black" : "White"; }

/// In lower case, and without move numbers, which may be joined to their moves. An annotator's
/// marks and a result at the end are left out too.
std::vector<std::string> moves_in(std::string_view text) {
  std::vector<std::string> words{""};
  for (const char c : text) {
    std::string& word = words.back();
    if (std::string_view(" ,\t\r\n").find(c) != std::string_view::npos) {
      words.emplace_back();
    } else if (c == '.' && word.find_first_not_of(kDigits) == std::string::npos) {
      word.clear();
    } else {
      word += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    }
  }
  for (std::string& word : words) word.erase(word.find_last_not_of("!?+#") + 1);
  std::erase(words, "");
  constexpr std::array kResults{"*", "1-0", "0-1", "1/2-1/2"};
  if (words.size() > 1 && std::ranges::count(kResults, words.back()) > 0) words.pop_back();
  if (words.empty() && text.find_first_not_of(" ,\t\r\n") != std::string_view::npos)
    words.emplace_back(text);
  if (words.size() == 1 && words.front() == "-") words.clear();
  return words;
}

Move move_in(Variant variant, std::string_view word) {
  if (word == "pass") return kPass;
  const std::size_t middle = std::min(word.find_first_not_of(kDigits, 1), word.size());
  std::string_view second = word.substr(middle);
  if (second.find_first_of("-x:") == 0) second.remove_prefix(1);
  if (middle < 2 || second.size() < 2)
    throw InputError("'" + std::string(word) + "' is no move: write two squares, as in b1-b3");
  const auto square = [&](std::string_view text) {
    const Coordinates at = parse_coordinates(text, {variant.size - 1, variant.size - 1});
    return (at.row * kStride) + at.column;
  };
  const int from = square(word.substr(0, middle));
  const int to = square(second);
  if (from == to) throw InputError("'" + std::string(word) + "' goes nowhere");
  return move_of(from, to);
}

void check_legal(const Rules& rules, Pieces pieces, Side side, Move move) {
  if (rules.outcome(pieces)) throw InputError("the game is already over");
  if (std::ranges::count(rules.moves(pieces), move) != 0) return;
  if (move == kPass) throw InputError(side_text(side) + " has a move, and so may not pass");
  const int from = from_of(move);
  if ((pieces.own & bit(from)) == 0)
    throw InputError(side_text(side) + " is to move, and has no piece on " + square_text(from));
  std::string goals;
  for (Squares to = rules.targets(pieces, from); to != 0; to &= to - 1)
    goals += (goals.empty() ? "" : ", ") + square_text(std::countr_zero(to));
  throw InputError(text_of(move) + " is not legal: that piece " +
                   (goals.empty() ? "cannot move" : "can go to " + goals));
}

}  // namespace

Variant parse_variant(std::string_view parameters) {
  std::string_view rest = parameters;
  Variant variant{.size = take_number(rest, ":").value_or(kStride)};
  const int height = take_number(rest, "x").value_or(variant.size);
  variant.both_to_mover = rest == ":both=mover";
  if (!rest.empty() && !variant.both_to_mover && rest != ":both=draw") {
    throw InputError("cannot read the game 'loa" + std::string(parameters) +
                     "': write loa, loa:5 or loa:5:both=mover");
  }
  if (variant.size < kLeastSize || variant.size > kStride || height != variant.size)
    throw InputError("Lines of Action has square boards from loa:4 to loa:8");
  return variant;
}

std::string name_of(Variant variant) {
  return "loa:" + std::to_string(variant.size) + (variant.both_to_mover ? ":both=mover" : "");
}

std::string text_of(Move move) {
  return move == kPass ? "pass" : square_text(from_of(move)) + "-" + square_text(to_of(move));
}

Line parse_line(const Rules& rules, const Opening& opening) {
  Pieces pieces = rules.pieces(opening.line.position);
  Side side = side_in(opening.line.position);
  std::string plain = opening.line.moves;
  for (int number = 1; const std::string& word : moves_in(opening.rest)) {
    try {
      const Move move = move_in(rules.variant(), word);
      check_legal(rules, pieces, side, move);
      pieces = after(pieces, move);
      side = side == Side::first ? Side::second : Side::first;
      plain += (plain.empty() ? "" : " ") + text_of(move);
    } catch (const InputError& error) {
      throw InputError("move " + std::to_string(number) + ": " + error.what());
    }
    ++number;
  }
  return {position_of(pieces, side), std::move(plain)};
}

int place_of(Variant variant, int square) {
  return (square / kStride * variant.size) + (square % kStride);
}

Diagram diagram_of(const Rules& rules, const Position& position) {
  const int size = rules.variant().size;
  const Pieces pieces = rules.pieces(position);
  const Squares black = side_in(position) == Side::first ? pieces.own : pieces.other;
  Diagram board{.width = size, .height = size, .grid = Diagram::Grid::squares};
  board.places.resize(std::popcount(rules.board()));
  for (Squares rest = pieces.own | pieces.other; rest != 0; rest &= rest - 1) {
    const int square = std::countr_zero(rest);
    board.places[place_of(rules.variant(), square)].stone =
        (black & bit(square)) != 0 ? Side::first : Side::second;
  }
  return board;
}

std::optional<Position> position_from(const Rules& rules, const Diagram& board,
                                      std::optional<Mover> mover) {
  Pieces pieces;
  for (Squares rest = rules.board(); rest != 0; rest &= rest - 1) {
    const int square = std::countr_zero(rest);
    if (const auto stone = board.places.at(place_of(rules.variant(), square)).stone)
      (*stone == Side::first ? pieces.own : pieces.other) |= bit(square);
  }
  for (const Side side : {Side::first, Side::second}) {
    const int count = std::popcount(side == Side::first ? pieces.own : pieces.other);
    if (count >= 1 && count <= rules.variant().pieces()) continue;
    throw InputError(side_text(side) + " has " + std::to_string(count) +
                     " pieces, but a side has from 1 to " +
                     std::to_string(rules.variant().pieces()) + " on this board");
  }
  if (mover && mover->left > 1) throw InputError("a turn has only one move");
  if (!mover && pieces != rules.start()) return std::nullopt;
  const Side side = mover.value_or(Mover{}).side;
  return position_of(side == Side::first ? pieces : Pieces{pieces.other, pieces.own}, side);
}

}  // namespace firstmove::loa
